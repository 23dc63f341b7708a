package dev.usher.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** Sessions opened through {@code ./usher mcp}, as an agent's client would open them. */
final class McpCrowd implements Crowd {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private final String path;
  private int lastId;

  McpCrowd(App app, String path) throws IOException {
    this.path = path;
    process = app.usher("mcp").redirectError(ProcessBuilder.Redirect.INHERIT).start();
    request(
        "initialize",
        Map.of(
            "protocolVersion",
            "2025-06-18",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "bench", "version", "1")));
    awaitResults(1);
    send(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
  }

  @Override
  public void open(int sessions) throws IOException {
    for (int session = 0; session < sessions; session++) {
      request(
          "tools/call",
          Map.of(
              "name",
              "session_open",
              "arguments",
              Map.of("env", "local", "path", path, "changes", false)));
    }
    awaitResults(sessions);
  }

  private void request(String method, Map<String, Object> params) throws IOException {
    lastId++;
    send(Map.of("jsonrpc", "2.0", "id", lastId, "method", method, "params", params));
  }

  private void send(Map<String, Object> message) throws IOException {
    Writer input = process.outputWriter(UTF_8);
    input.write(JSON.writeValueAsString(message) + "\n");
    input.flush();
  }

  private void awaitResults(int count) throws IOException {
    int left = count;
    while (left > 0) {
      String line = process.inputReader(UTF_8).readLine();
      if (line == null) {
        throw new IOException("usher mcp ended.");
      }
      JsonNode message = JSON.readTree(line);
      if (message.has("error") || message.at("/result/isError").asBoolean()) {
        throw new IOException("usher mcp answered " + line);
      }
      if (message.has("result")) {
        left--;
      }
    }
  }

  @Override
  public List<ProcessHandle> processes() {
    return Processes.tree(process.toHandle());
  }

  @Override
  public void end() throws IOException, InterruptedException {
    Processes.end(process);
  }
}
