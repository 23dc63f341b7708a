package dev.usher.gateway.internal;

import java.util.function.LongSupplier;

/** A token bucket: so many at once, then so many a second. Thread-safe. */
public final class Allowance {
  private final int burst;
  private final double perNano;
  private final LongSupplier nanoTime;
  private double left;
  private long refilledAt;

  public Allowance(int burst, double perSecond, LongSupplier nanoTime) {
    this.burst = burst;
    this.perNano = perSecond / 1e9;
    this.nanoTime = nanoTime;
    this.left = burst;
    this.refilledAt = nanoTime.getAsLong();
  }

  /** Spends one, if there is one. */
  public synchronized boolean take() {
    long now = nanoTime.getAsLong();
    left = Math.min(burst, left + (now - refilledAt) * perNano);
    refilledAt = now;
    if (left < 1) {
      return false;
    }
    left--;
    return true;
  }
}
