package dev.usher.session.internal.record;

import dev.usher.session.internal.context.SessionContext;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes the unredacted files that the driver writes while tracing, in a folder that only this
 * user can enter. Bodies are stored by content and shared between contexts, so they go once no
 * context that has traced is left; the rest goes at once.
 */
public final class RawTraces {
  private static final Logger LOG = LoggerFactory.getLogger(RawTraces.class);
  private static final String EVENTS = ".trace";

  private final Set<SessionContext> users = new HashSet<>();
  private final Set<Path> bodies = new HashSet<>();

  synchronized void usedBy(SessionContext context) {
    if (users.add(context)) {
      context.onEnd(() -> release(context));
    }
  }

  /** Takes a trace's files, by their name in its archive. */
  synchronized void remove(Map<String, Path> files) {
    files.forEach(
        (name, file) -> {
          if (name.startsWith("resources/")) {
            bodies.add(file);
          } else if (name.endsWith(EVENTS)) {
            deleteWithItsLogs(file);
          } else {
            delete(file);
          }
        });
    deleteBodiesIfUnused();
  }

  synchronized void release(SessionContext context) {
    users.remove(context);
    deleteBodiesIfUnused();
  }

  private void deleteBodiesIfUnused() {
    if (users.isEmpty()) {
      bodies.forEach(RawTraces::delete);
      bodies.clear();
    }
  }

  /** The archive lists only a copy of the network log; the original shares the events' name. */
  private static void deleteWithItsLogs(Path events) {
    String stem = String.valueOf(events.getFileName()).replace(EVENTS, "");
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(events.resolveSibling(""), stem + "*")) {
      files.forEach(RawTraces::delete);
    } catch (IOException e) {
      LOG.debug("The raw trace {} is left for the browser's exit to remove.", events, e);
    }
  }

  private static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.warn("The unredacted trace file {} could not be removed. Delete it.", file, e);
    }
  }
}
