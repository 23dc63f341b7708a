package dev.usher.bench.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.McpProcess;
import dev.usher.secret.internal.JsonStrings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** {@code usher mcp}, with its default tools. */
final class UsherContender extends Contender {
  private final McpProcess server;
  private String image = "";
  private String session = "";

  UsherContender(App app, Path files) throws IOException {
    server = new McpProcess(app.usher("mcp", "--upload-folder", files.toString()));
  }

  int toolListSize() throws IOException {
    return server.toolListSize();
  }

  @Override
  void perform(List<Step> steps, Then then, String words) throws IOException {
    List<ObjectNode> calls = new ArrayList<>();
    for (Step step : steps) {
      if (step.kind() == Step.Kind.OPEN) {
        open(step.text(), then == Then.VIEW);
      } else {
        calls.add(callFor(step));
      }
    }
    if (then == Then.WAIT || then == Then.SEARCH) {
      // It waits as long as the peers do.
      ObjectNode call =
          then == Then.WAIT ? tool("browser_wait").put("waitSeconds", 30) : tool("browser_find");
      calls.add(call.put("text", words));
    }
    sendTogether(calls, then == Then.VIEW);
    if (then == Then.PICTURE) {
      send(tool("browser_screenshot"));
    }
  }

  private void open(String path, boolean changes) throws IOException {
    if (!session.isEmpty()) {
      server.call("session_close", JsonNodeFactory.instance.objectNode().put("session", session));
    }
    session = "";
    send(
        tool("session_open")
            .put("env", "local")
            .put("user", "alice")
            .put("path", path)
            .put("changes", changes));
    session = said("session: (\\S+)");
  }

  private ObjectNode callFor(Step step) {
    return switch (step.kind()) {
      case CLICK, CHECK, DOWNLOAD -> on(step, "browser_click");
      case HOVER -> on(step, "browser_hover");
      case FILL, TYPE, CODE -> on(step, "browser_type").put("text", step.text());
      case UPLOAD -> on(step, "browser_upload").put("text", step.text());
      case DRAG ->
          (step.element().isPresent()
                  ? on(step, "browser_drag")
                  : tool("browser_drag")
                      .put("x", step.points().get(0))
                      .put("y", step.points().get(1)))
              .put("toX", step.toX())
              .put("toY", step.toY());
      case SCROLL_TO_END -> tool("browser_scroll").put("direction", "bottom");
      case OPEN -> throw new IllegalArgumentException("No batch takes " + step);
    };
  }

  private ObjectNode on(Step step, String name) {
    return ref(step)
        .map(ref -> tool(name).put("ref", ref))
        .orElseGet(() -> tool(name).put("selector", roleSelector(step)));
  }

  @Override
  void look(List<String> words, boolean thorough) throws IOException {
    if (words.isEmpty()) {
      send(tool("browser_snapshot").put("interactive", !thorough));
    } else {
      sendTogether(
          words.stream().map(text -> tool("browser_find").put("text", text)).toList(), false);
    }
  }

  private void sendTogether(List<ObjectNode> calls, boolean changes) throws IOException {
    if (calls.isEmpty()) {
      return;
    }
    ObjectNode call = calls.get(0);
    if (calls.size() > 1) {
      call = tool("browser_batch");
      call.putArray("steps").addAll(calls);
    }
    boolean reports = !call.path("tool").asText().equals("browser_find");
    send(reports && !changes ? call.put("changes", false) : call);
  }

  private static ObjectNode tool(String name) {
    return JsonNodeFactory.instance.objectNode().put("tool", name);
  }

  private void send(ObjectNode call) throws IOException {
    String name = call.remove("tool").asText();
    McpProcess.Result result =
        server.call(name, session.isEmpty() ? call : call.put("session", session));
    record(
        name + " " + call,
        result.text(),
        JsonStrings.parse(result.text()).map(UsherContender::lines).orElse(result.text()));
    result.requireSuccess();
    image = result.image();
  }

  private static String lines(JsonNode json) {
    if (json.isValueNode()) {
      return json.asText();
    }
    List<String> lines = new ArrayList<>();
    if (json.isArray()) {
      json.forEach(item -> lines.add(lines(item)));
    }
    json.properties()
        .forEach(
            field ->
                lines.add(
                    (field.getKey().matches("changes|text") ? "" : field.getKey() + ": ")
                        + lines(field.getValue())));
    return String.join("\n", lines);
  }

  @Override
  byte[] screenshot() {
    return Base64.getDecoder().decode(image);
  }

  @Override
  Path downloaded() throws IOException {
    return Path.of(said("path: (.+)"));
  }

  @Override
  public void close() throws IOException, InterruptedException {
    server.end();
  }
}
