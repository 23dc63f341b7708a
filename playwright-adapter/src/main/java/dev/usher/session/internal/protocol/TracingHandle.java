package dev.usher.session.internal.protocol;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A context's trace, which the agent's side starts. */
public final class TracingHandle extends Handle {
  TracingHandle(ControlChannel control, RemoteObject remote) {
    super(control, remote);
  }

  /** Stops the trace, and gives its raw files by their names in an archive. */
  public CompletableFuture<Map<String, Path>> stop() {
    return remote
        .call("tracingStopChunk", Json.object("mode", "entries"))
        .thenCompose(
            chunk -> run("tracingStop", Json.object()).thenApply(stopped -> filesIn(chunk)));
  }

  /**
   * Writes the stopped trace's call stacks into a new archive, which is empty if there are none.
   */
  public CompletableFuture<Void> takeStacks(Path archive) {
    return control.takeStacks(archive);
  }

  private static Map<String, Path> filesIn(Message chunk) {
    Map<String, Path> files = new LinkedHashMap<>();
    for (JsonElement each : Json.items(chunk.json(), "entries")) {
      JsonObject entry = each.getAsJsonObject();
      files.put(Json.text(entry, "name"), Path.of(Json.text(entry, "value")));
    }
    return files;
  }
}
