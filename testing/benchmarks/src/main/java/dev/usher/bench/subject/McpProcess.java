package dev.usher.bench.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.bench.measure.Processes;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** An MCP server on standard input and output, as an agent's client runs one. */
public final class McpProcess {
  /** A tool's result. Its image is in base64, and empty if it has none. */
  public record Result(String text, String image, boolean isError) {
    /** Throws the text of an error. */
    public void requireSuccess() throws IOException {
      if (isError) {
        throw new IOException(text);
      }
    }
  }

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private int lastId;

  /** Starts the server, and greets it. */
  public McpProcess(ProcessBuilder command) throws IOException {
    process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    request(
        "initialize",
        Map.of(
            "protocolVersion",
            "2025-06-18",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "bench", "version", "1")));
    nextAnswer();
    send(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
  }

  /** The characters of its answer to {@code tools/list}. */
  public int toolListSize() throws IOException {
    request("tools/list", Map.of());
    return nextAnswer().toString().length();
  }

  /** Calls a tool, and waits for its result. */
  public Result call(String tool, Object arguments) throws IOException {
    startCall(tool, arguments);
    return nextResult();
  }

  public void startCall(String tool, Object arguments) throws IOException {
    request("tools/call", Map.of("name", tool, "arguments", arguments));
  }

  public Result nextResult() throws IOException {
    JsonNode result = nextAnswer();
    return new Result(
        String.join("\n", result.path("content").findValuesAsText("text")),
        result.findPath("data").asText(),
        result.path("isError").asBoolean());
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

  private JsonNode nextAnswer() throws IOException {
    while (true) {
      String line = process.inputReader(UTF_8).readLine();
      if (line == null) {
        throw new IOException("The MCP server ended.");
      }
      JsonNode message = JSON.readTree(line);
      if (message.has("error")) {
        throw new IOException("The MCP server answered " + line);
      }
      if (message.has("result")) {
        return message.get("result");
      }
    }
  }

  public List<ProcessHandle> processes() {
    return Processes.tree(process.toHandle());
  }

  /** Ends the server and all that it started. */
  public void end() throws IOException, InterruptedException {
    Processes.end(process);
  }
}
