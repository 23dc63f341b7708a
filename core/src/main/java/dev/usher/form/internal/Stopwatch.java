package dev.usher.form.internal;

import java.time.Duration;

/** Real time since a moment. Pages run in real time, whatever clock a manager was given. */
final class Stopwatch {
  private long start = System.nanoTime();

  void restart() {
    start = System.nanoTime();
  }

  Duration read() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  boolean isPast(Duration time) {
    return read().compareTo(time) >= 0;
  }
}
