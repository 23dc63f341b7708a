package dev.usher.cli.internal.supervisor;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What a supervisor has written down about itself. It outlasts a crash, so that the next start can
 * prove which processes were left behind.
 *
 * @param details empty until it is ready
 */
record Ledger(KnownProcess supervisor, List<KnownProcess> children, Map<String, String> details) {
  private static final ObjectMapper JSON = new ObjectMapper();

  Ledger {
    children = List.copyOf(children);
    details = Map.copyOf(details);
    Objects.requireNonNull(supervisor);
  }

  /** Nothing if it is missing or damaged: either way, no process can be proved from it. */
  static Optional<Ledger> read(Path folder) {
    try {
      return Optional.ofNullable(JSON.readValue(Files.readAllBytes(file(folder)), Ledger.class));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static void delete(Path folder) throws IOException {
    Files.deleteIfExists(file(folder));
  }

  void write(Path folder) throws IOException {
    PrivateFiles.write(file(folder), JSON.writeValueAsBytes(this));
  }

  private static Path file(Path folder) {
    return folder.resolve("supervisor.json");
  }
}
