package dev.usher.token;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The system time, about 20 ms behind at most. Reading the real clock costs more than all the rest
 * of a cache hit, so a reading is kept for a moment. Nothing ticks while nobody asks.
 */
final class CoarseClock {
  private static final long UNKNOWN = 0;
  private static final AtomicLong READING = new AtomicLong(UNKNOWN);
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS, Runnable::run);

  private CoarseClock() {}

  static long millis() {
    long kept = READING.get();
    return kept == UNKNOWN ? read() : kept;
  }

  private static long read() {
    long now = System.currentTimeMillis();
    if (READING.compareAndSet(UNKNOWN, now)) {
      SOON.execute(() -> READING.set(UNKNOWN));
    }
    return now;
  }
}
