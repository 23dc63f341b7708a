package dev.usher.cli.internal.check;

import dev.usher.cli.internal.Report;
import dev.usher.token.internal.FlowObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Tells of each step as it happens, and keeps the same facts for {@code --json}. */
final class Transcript implements FlowObserver {
  private static final int EXCERPT = 1_500;

  private final Consumer<String> lines;
  private final List<Report> stages = new ArrayList<>();
  private Report stage = new Report();
  private List<Report> steps = new ArrayList<>();
  private Report step = new Report();
  private List<String> notes = new ArrayList<>();
  private String lastType = "";
  private String lastBody = "";
  private boolean formIsNext;

  Transcript(Consumer<String> lines) {
    this.lines = lines;
  }

  /** The next stage may end with no request, and has then only passed on to the form. */
  void expectForm() {
    formIsNext = true;
  }

  List<Report> stages() {
    return stages;
  }

  @Override
  public void began(String name) {
    steps = new ArrayList<>();
    notes = new ArrayList<>();
    lastBody = "";
    stage = new Report().with("name", name).with("notes", notes).with("steps", steps);
    stages.add(stage);
    lines.accept(name);
  }

  @Override
  public void sending(String name, String method, String url) {
    notes = new ArrayList<>();
    lastBody = "";
    step = new Report().with("step", name).with("method", method).with("url", url);
    steps.add(step.with("notes", notes));
    lines.accept("  " + (name.isEmpty() ? "" : name + ": ") + method + " " + url);
  }

  @Override
  public void received(int status, String location, String contentType, String body) {
    lastType = contentType;
    lastBody = body;
    step.with("status", status).with("location", location.isEmpty() ? null : location);
    lines.accept(
        ("    " + status + " " + (location.isEmpty() ? contentType : "to " + location))
            .stripTrailing());
  }

  @Override
  public void noted(String text) {
    notes.add(text);
    lines.accept(text.indent(steps.isEmpty() ? 2 : 4).stripTrailing());
  }

  @Override
  public void ended(boolean succeeded) {
    boolean passesOn = formIsNext && !succeeded && steps.isEmpty();
    formIsNext = false;
    if (passesOn) {
      noted("by the form, in the browser");
      stage.with("ok", true);
      return;
    }
    if (!succeeded && !lastBody.isBlank()) {
      String response = excerpt(lastType.contains("html") ? outline(lastBody) : lastBody.strip());
      step.with("response", response);
      lines.accept("    the response, redacted:\n" + response.indent(6).stripTrailing());
    }
    stage.with("ok", succeeded);
    lines.accept(succeeded ? "  ok" : "  FAILED");
  }

  /** What a rule could match in a page. Its first lines as sent would be all scripts and styles. */
  private static String outline(String html) {
    Document page = Jsoup.parse(html);
    List<String> parts = new ArrayList<>(List.of("title: " + page.title()));
    for (Element form : page.select("form")) {
      parts.add(
          "form id=\"%s\" action=\"%s\" with the fields %s"
              .formatted(form.id(), form.attr("action"), form.select("[name]").eachAttr("name")));
    }
    parts.add("text: " + page.body().text());
    return String.join("\n", parts);
  }

  private static String excerpt(String text) {
    int more = text.length() - EXCERPT;
    return more <= 0 ? text : text.substring(0, EXCERPT) + "... (" + more + " more characters)";
  }
}
