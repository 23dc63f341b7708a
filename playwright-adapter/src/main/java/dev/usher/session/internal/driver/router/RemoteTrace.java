package dev.usher.session.internal.driver.router;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Brings a trace from a Playwright server into the local driver's private folder, where it is like
 * one that was recorded here. The server's own paths mean nothing on this machine.
 */
final class RemoteTrace {
  private static final int BLOCK = 1 << 20;

  private final Router router;
  private final Path archive;

  private RemoteTrace(Router router, Path folder) {
    this.router = router;
    this.archive = folder.resolve(UUID.randomUUID() + ".zip");
  }

  /** The files of an archive, as the {@code entries} of a chunk. The server's copy is deleted. */
  static CompletableFuture<List<JsonElement>> fetch(RemoteObject artifact, Path folder) {
    RemoteTrace trace = new RemoteTrace(artifact.router, folder);
    return trace
        .call(artifact, "saveAsStream", new JsonObject())
        .thenCompose(opened -> trace.copy(opened.object("stream")))
        .thenCompose(closed -> trace.call(artifact, "delete", new JsonObject()))
        .thenApply(deleted -> trace.unpack());
  }

  private CompletableFuture<Message> copy(RemoteObject stream) {
    return call(stream, "read", Json.object("size", BLOCK))
        .thenCompose(block -> append(block) ? copy(stream) : completedFuture(block));
  }

  private boolean append(Message block) {
    byte[] bytes = Base64.getDecoder().decode(Json.text(block.json(), "binary"));
    try {
      Files.write(archive, bytes, CREATE, APPEND);
    } catch (IOException e) {
      throw cannotKeep(e);
    }
    return bytes.length > 0;
  }

  private List<JsonElement> unpack() {
    List<JsonElement> entries = new ArrayList<>();
    try (ZipFile zip = new ZipFile(archive.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE)) {
      for (ZipEntry entry : zip.stream().toList()) {
        // The name is the server's word, so it has no say in where the file goes.
        Path file = archive.resolveSibling(UUID.randomUUID().toString());
        try (InputStream content = zip.getInputStream(entry)) {
          Files.copy(content, file);
        }
        entries.add(Json.object("name", entry.getName(), "value", file.toString()));
      }
    } catch (IOException e) {
      throw cannotKeep(e);
    }
    return entries;
  }

  private static UsherException cannotKeep(IOException cause) {
    return new UsherException(
        ErrorCode.IO_ERROR, "The server's trace could not be copied here: " + cause, cause);
  }

  private CompletableFuture<Message> call(RemoteObject target, String method, JsonObject params) {
    synchronized (router.lock) {
      return router.call(target, method, params, Duration.ZERO, null);
    }
  }
}
