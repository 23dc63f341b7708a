package dev.usher.share.internal.relay;

import dev.usher.internal.Threads;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** The end of one caller's wait for the relay. */
public final class Deadline {
  /** A long poll is kept short, so that what another process has stored is soon noticed. */
  private static final Duration POLL = Duration.ofSeconds(5);

  private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

  /** Keeps a relay that answers every poll at once from making the agent spin. */
  private static final Duration AFTER_SUCCESS = Duration.ofMillis(50);

  private final long start = System.nanoTime();
  private final Duration length;

  public Deadline(Duration length) {
    this.length = length;
  }

  public static Deadline never() {
    return new Deadline(ChronoUnit.FOREVER.getDuration());
  }

  public boolean hasPassed() {
    return left().isZero();
  }

  /** How long the next long poll may wait. */
  public Duration nextPoll() {
    return shorter(POLL, left());
  }

  public void pause(boolean relayAnswered) {
    try {
      Thread.sleep(shorter(relayAnswered ? AFTER_SUCCESS : AFTER_FAILURE, left()).toMillis());
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for the relay", e);
    }
  }

  /** The shorter of the two, and never negative. */
  public static Duration shorter(Duration one, Duration other) {
    Duration least = one.compareTo(other) < 0 ? one : other;
    return least.isNegative() ? Duration.ZERO : least;
  }

  private Duration left() {
    return shorter(length, length.minusNanos(System.nanoTime() - start));
  }
}
