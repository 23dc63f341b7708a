package dev.usher.cli.internal.supervisor;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The supervisor's own side: it claims a folder, notes each child, and says when it is ready. It is
 * stopped by SIGTERM, so it should give this, then its children, to {@code Invocation.own}.
 */
public final class Supervision implements AutoCloseable {
  private final Path folder;
  private final FileChannel lock;
  private final List<KnownProcess> children = new ArrayList<>();

  private Supervision(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /**
   * Claims the folder, and ends whatever a crashed supervisor provably left running there.
   *
   * @return nothing if another supervisor has it, in which case this one should exit with 0
   */
  public static Optional<Supervision> claim(Path folder) throws IOException, InterruptedException {
    FileChannel lock = FileChannel.open(PrivateFiles.touch(folder.resolve("running.lock")), WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      return Optional.empty();
    }
    for (KnownProcess orphan : Ledger.read(folder).map(Ledger::children).orElse(List.of())) {
      orphan.end(Supervisor.GRACE);
    }
    Supervision claimed = new Supervision(folder, lock);
    claimed.record(Map.of());
    return Optional.of(claimed);
  }

  /** Notes a child, as soon as it has started. */
  public void adopt(ProcessHandle child) throws IOException {
    children.add(KnownProcess.of(child));
    record(Map.of());
  }

  /** Lets the command that started this supervisor return, with these details (at least one). */
  public void ready(Map<String, String> details) throws IOException {
    record(details);
  }

  private void record(Map<String, String> details) throws IOException {
    new Ledger(KnownProcess.of(ProcessHandle.current()), children, details).write(folder);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
