package dev.usher.tools.internal.page;

import dev.usher.internal.Threads;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The gap between two looks at a page. */
public final class Pause {
  private static final long MILLIS = 60;

  private Pause() {}

  static void briefly() {
    sleep(MILLIS);
  }

  /**
   * Looks until a condition holds or the time is up, and says which. It rests for as long as each
   * look took, so that a large page is left time to work.
   */
  public static boolean until(Duration limit, BooleanSupplier condition) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (true) {
      long start = System.nanoTime();
      if (condition.getAsBoolean()) {
        return true;
      }
      long now = System.nanoTime();
      if (now - deadline >= 0) {
        return false;
      }
      sleep(Math.max(MILLIS, Duration.ofNanos(Math.min(now - start, deadline - now)).toMillis()));
    }
  }

  private static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for the page", e);
    }
  }
}
