package dev.usher.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Named daemon threads, and the one way to report an interrupt. */
public final class Threads {
  private Threads() {}

  /** Makes daemon threads named {@code usher-<job>-<n>}. */
  public static ThreadFactory named(String job) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread = new Thread(task, "usher-" + job + "-" + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Sets the interrupt flag again, and returns the exception for the caller to throw. */
  public static UsherException interrupted(String doing, InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new UsherException(ErrorCode.INTERRUPTED, "Interrupted while " + doing + ".", cause);
  }
}
