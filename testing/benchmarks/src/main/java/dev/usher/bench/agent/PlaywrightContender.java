package dev.usher.bench.agent;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.McpProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

/**
 * {@code @playwright/mcp}, with the flags that make its results shortest. It has no batch, but
 * fills a form in one call, and looks at the page only when the script lacks an element.
 */
final class PlaywrightContender extends Contender {
  private final McpProcess server;
  private String image = "";
  private final String url;
  private final Path files;

  PlaywrightContender(String program, Path browser, App app, Path files) throws IOException {
    this.files = files;
    url = app.url();
    server =
        new McpProcess(
            new ProcessBuilder(
                    "node",
                    program,
                    "--headless",
                    "--isolated",
                    "--no-sandbox",
                    "--executable-path=" + browser,
                    "--storage-state=" + app.logIn(),
                    "--viewport-size=1280x720",
                    "--caps=vision",
                    "--codegen=none",
                    "--snapshot-mode=none",
                    "--console-level=error",
                    "--timeout-action=30000")
                .directory(files.toFile()));
  }

  /** With no flag that adds tools. */
  static int toolListSize(String program) throws IOException, InterruptedException {
    McpProcess plain = new McpProcess(new ProcessBuilder("node", program));
    try {
      return plain.toolListSize();
    } finally {
      plain.end();
    }
  }

  @Override
  void perform(List<Step> steps, Then then, String words) throws IOException, InterruptedException {
    ArrayNode fields = JsonNodeFactory.instance.arrayNode();
    for (Step step : steps) {
      if (step.kind() == Step.Kind.FILL || step.kind() == Step.Kind.CHECK) {
        boolean check = step.kind() == Step.Kind.CHECK;
        fields.add(
            on(step)
                .put("name", seen(step).name())
                .put("type", check ? "checkbox" : "textbox")
                .put("value", check ? "true" : step.text()));
      } else {
        fill(fields);
        perform(step);
      }
    }
    fill(fields);
    if (steps.stream()
        .anyMatch(step -> step.kind() == Step.Kind.DRAG && step.element().isPresent())) {
      forgetRefs();
    }
    if (then == Then.WAIT) {
      send("browser_wait_for", arguments().put("text", words));
    } else if (then == Then.PICTURE) {
      send("browser_take_screenshot", arguments().put("scale", "css"));
    } else if (then == Then.SEARCH) {
      Thread.sleep(THINKING_MILLIS);
      look(List.of(words), false);
    }
  }

  private void fill(ArrayNode fields) throws IOException {
    if (!fields.isEmpty()) {
      send("browser_fill_form", arguments().set("fields", fields.deepCopy()));
      fields.removeAll();
    }
  }

  private void perform(Step step) throws IOException, InterruptedException {
    switch (step.kind()) {
      case OPEN -> {
        server.call("browser_close", arguments());
        send("browser_navigate", arguments().put("url", url + step.text()));
        Thread.sleep(THINKING_MILLIS * 3);
      }
      case CLICK, DOWNLOAD -> send("browser_click", on(step));
      case HOVER -> send("browser_hover", on(step));
      case TYPE -> send("browser_type", on(step).put("text", step.text()).put("slowly", true));
      case CODE -> send("browser_type", on(step).put("text", step.text()));
      case UPLOAD -> {
        ObjectNode drop = on(step);
        drop.putArray("paths").add(step.text());
        send("browser_drop", drop);
        Thread.sleep(THINKING_MILLIS);
      }
      case DRAG -> drag(step);
      case SCROLL_TO_END -> send("browser_press_key", arguments().put("key", "End"));
      case FILL, CHECK -> throw new IllegalArgumentException("It belongs in a form: " + step);
    }
  }

  /** {@code browser_drag} ends only on an element, so a drag to a point starts from a point. */
  private void drag(Step step) throws IOException {
    int x = step.points().get(0);
    int y = step.points().get(1);
    if (step.element().isPresent()) {
      // A snapshot of one element ends the refs of all others.
      String target = "text=\"%s\" >> visible=true >> nth=0".formatted(seen(step).name());
      send("browser_snapshot", arguments().put("target", target).put("boxes", true));
      String[] box = said("box=([-\\d,]+)").split(",", -1);
      x = Integer.parseInt(box[0]) + Integer.parseInt(box[2]) / 2;
      y = Integer.parseInt(box[1]) + Integer.parseInt(box[3]) / 2;
    }
    send(
        "browser_mouse_drag_xy",
        arguments()
            .put("startX", x)
            .put("startY", y)
            .put("endX", step.toX())
            .put("endY", step.toY()));
  }

  @Override
  void look(List<String> words, boolean thorough) throws IOException {
    if (words.isEmpty()) {
      send("browser_snapshot", arguments());
    } else {
      send("browser_find", arguments().put("regex", String.join("|", words)));
    }
  }

  private ObjectNode on(Step step) {
    return arguments().put("target", ref(step).orElseGet(() -> roleSelector(step)));
  }

  private static ObjectNode arguments() {
    return JsonNodeFactory.instance.objectNode();
  }

  private void send(String tool, ObjectNode arguments) throws IOException {
    McpProcess.Result result = server.call(tool, arguments);
    record(tool + " " + arguments, result.text(), result.text());
    result.requireSuccess();
    image = result.image();
  }

  @Override
  byte[] screenshot() {
    return Base64.getDecoder().decode(image);
  }

  @Override
  Path downloaded() throws IOException {
    return files.resolve(said("Downloaded file .* to \"(.+)\""));
  }

  @Override
  public void close() throws IOException, InterruptedException {
    server.end();
  }
}
