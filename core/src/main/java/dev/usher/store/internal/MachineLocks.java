package dev.usher.store.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Locks for what exists on one machine, kept in a folder there. A {@link Database}'s locks would
 * not do: on PostgreSQL they span machines, and a lost connection releases them.
 */
public final class MachineLocks {
  private final Locks locks;

  public MachineLocks(Path folder) {
    locks = new FileLocks(folder.resolve("locks"));
  }

  /** Excludes every other thread and process, or fails with {@code timed_out}. Not reentrant. */
  public StoreLock lock(String name, Duration wait) {
    return locks.acquire(name, wait);
  }

  /** A {@link #lock}, if it is free now. */
  public Optional<StoreLock> tryLock(String name) {
    return locks.tryAcquire(name, Duration.ZERO);
  }
}
