package dev.usher.bench.crowd;

import dev.usher.bench.subject.App;
import dev.usher.bench.subject.McpProcess;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Sessions opened through {@code ./usher mcp}, as an agent's client would open them. */
final class McpCrowd implements Crowd {
  private final McpProcess server;
  private final String path;

  McpCrowd(App app, String path) throws IOException {
    this.path = path;
    server = new McpProcess(app.usher("mcp"));
  }

  @Override
  public void open(int sessions) throws IOException {
    for (int session = 0; session < sessions; session++) {
      server.startCall("session_open", Map.of("env", "local", "path", path, "changes", false));
    }
    for (int session = 0; session < sessions; session++) {
      server.nextResult().requireSuccess();
    }
  }

  @Override
  public List<ProcessHandle> processes() {
    return server.processes();
  }

  @Override
  public void end() throws IOException, InterruptedException {
    server.end();
  }
}
