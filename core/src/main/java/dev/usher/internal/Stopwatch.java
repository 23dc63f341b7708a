package dev.usher.internal;

import java.time.Duration;

/**
 * Real time since a moment. Pages and mail run in real time, whatever clock a manager was given.
 */
public final class Stopwatch {
  private long start = System.nanoTime();

  public void restart() {
    start = System.nanoTime();
  }

  public Duration read() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  public boolean isPast(Duration time) {
    return read().compareTo(time) >= 0;
  }
}
