package dev.usher.cli.internal.supervisor;

import dev.usher.internal.Retries;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A process by pid and start time. A pid alone proves nothing, since the system reuses it. */
record KnownProcess(long pid, long startedAt) {
  /** Linux reports a start relative to its boot time, which moves when the clock is corrected. */
  private static final long TOLERANCE_MILLIS = 1500;

  private static final Duration POLL = Duration.ofMillis(25);

  static KnownProcess of(ProcessHandle process) {
    return new KnownProcess(
        process.pid(), process.info().startInstant().map(Instant::toEpochMilli).orElse(0L));
  }

  /** The process, if it is provably this one. One that has ended unreaped has no command. */
  Optional<ProcessHandle> find() {
    return ProcessHandle.of(pid)
        .filter(found -> startedAt != 0 && found.info().command().isPresent())
        .filter(found -> Math.abs(of(found).startedAt - startedAt) <= TOLERANCE_MILLIS);
  }

  /** Asks it to end, and after the grace period makes it. Returns whether it is gone. */
  boolean end(Duration grace) {
    find().ifPresent(ProcessHandle::destroy);
    if (!endsWithin(grace)) {
      find().ifPresent(ProcessHandle::destroyForcibly);
    }
    return endsWithin(grace);
  }

  private boolean endsWithin(Duration wait) {
    return Retries.until(POLL, wait, "waiting for a process to end", () -> find().isEmpty());
  }
}
