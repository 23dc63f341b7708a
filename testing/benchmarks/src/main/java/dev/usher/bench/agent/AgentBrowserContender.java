package dev.usher.bench.agent;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.bench.subject.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * agent-browser. Each call is one {@code batch}: the steps, a wait, and the snapshot or search that
 * its guide has an agent make next.
 */
final class AgentBrowserContender extends Contender {
  private static final List<String> PAUSE = List.of("wait", Long.toString(THINKING_MILLIS * 2));
  private static final List<String> SNAPSHOT = List.of("snapshot", "-i", "-c", "--delta");

  private final Path sockets = Files.createTempDirectory("ab");
  private final Path picture = sockets.resolve("page.png");
  private final String program;
  private final Path browser;
  private final String url;
  private final Path download;

  AgentBrowserContender(String program, Path browser, App app, Path files)
      throws IOException, InterruptedException {
    this.program = program;
    this.browser = browser;
    url = app.url();
    download = files.resolve("download.zip");
    run(
        List.of(
            List.of("set", "viewport", "1280", "720"),
            List.of("state", "load", app.logIn().toString())));
  }

  @Override
  void perform(List<Step> steps, Then then, String words) throws IOException, InterruptedException {
    List<List<String>> batch = new ArrayList<>();
    steps.forEach(step -> batch.addAll(commands(step)));
    batch.addAll(
        switch (then) {
          case VIEW -> List.of(PAUSE, SNAPSHOT);
          case WAIT -> List.of(List.of("wait", "--text", words));
          case SEARCH -> List.of(PAUSE, List.of("read", "--filter", words));
          case PICTURE -> List.of(List.of("screenshot", picture.toString()));
          case NOTHING -> List.<List<String>>of();
        });
    send(batch);
  }

  private List<List<String>> commands(Step step) {
    return switch (step.kind()) {
      case OPEN -> List.of(List.of("open", url + step.text()));
      case CLICK -> List.of(on(step, "click"));
      case HOVER -> List.of(on(step, "hover"));
      case FILL -> List.of(on(step, "fill", step.text()));
      case TYPE ->
          List.of(
              on(step, "focus"), List.of("keyboard", "type", step.text()), List.of("press", "End"));
      case CODE -> List.of(on(step, "focus"), List.of("keyboard", "inserttext", step.text()));
      case CHECK -> List.of(on(step, "check"));
      // It cannot answer a file chooser, and no result shows the hidden input.
      case UPLOAD -> List.of(List.of("upload", "input[type=file]", step.text()), PAUSE);
      case DOWNLOAD -> List.of(on(step, "download", download.toString()));
      case DRAG ->
          List.of(
              step.element().isPresent()
                  ? List.of("find", "text", seen(step).name(), "hover", "--exact")
                  : List.of("mouse", "move", "" + step.points().get(0), "" + step.points().get(1)),
              List.of("mouse", "down"),
              List.of("mouse", "move", "" + step.toX(), "" + step.toY(), "--steps", "10"),
              List.of("mouse", "up"),
              PAUSE);
      case SCROLL_TO_END -> List.of(List.of("scroll", "down", "100000"));
    };
  }

  /** Plain text has no ref there, so it is named by what it says. */
  private List<String> on(Step step, String action, String... more) {
    List<String> start =
        ref(step)
            .map(ref -> List.of(action, "@" + ref))
            .orElseGet(
                () ->
                    List.of(
                        action,
                        "xpath=//body//*[text()[normalize-space()='%s']]"
                            .formatted(seen(step).name())));
    return Stream.concat(start.stream(), Stream.of(more)).toList();
  }

  @Override
  void look(List<String> words, boolean thorough) throws IOException, InterruptedException {
    if (words.isEmpty()) {
      send(List.of(List.of("snapshot", "-c")));
      return;
    }
    List<List<String>> batch =
        words.stream().map(text -> List.of("find", "text", text, "text", "--exact")).toList();
    String output = run(batch);
    record(batch.toString(), output, output.replaceAll("(?m)^(.+)$", "StaticText \"$1\""));
  }

  private void send(List<List<String>> batch) throws IOException, InterruptedException {
    String output = run(batch);
    // A delta has the snapshot's lines as JSON strings.
    record(
        batch.toString(),
        output,
        output.replaceAll("(?m)^ *\"( *- .*)\",?$", "$1").replace("\\\"", "\""));
    if (output.contains("✗")) {
      throw new IOException(output.substring(output.indexOf('✗')).strip());
    }
  }

  /** Through files, since a pipe would stay open for as long as the daemon that inherits it. */
  private String run(List<List<String>> batch) throws IOException, InterruptedException {
    Path input =
        Files.writeString(sockets.resolve("in.json"), new ObjectMapper().writeValueAsString(batch));
    Path output = sockets.resolve("out.txt");
    ProcessBuilder command =
        new ProcessBuilder(program, "batch", "--bail")
            .redirectInput(input.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    command.environment().put("AGENT_BROWSER_SOCKET_DIR", sockets.toString());
    command.environment().put("AGENT_BROWSER_EXECUTABLE_PATH", browser.toString());
    command.environment().put("AGENT_BROWSER_IDLE_TIMEOUT_MS", "60000");
    command.start().waitFor();
    return Files.readString(output).strip();
  }

  @Override
  byte[] screenshot() throws IOException {
    return Files.readAllBytes(picture);
  }

  @Override
  Path downloaded() {
    return download;
  }

  @Override
  public void close() throws IOException, InterruptedException {
    run(List.of(List.of("close")));
  }
}
