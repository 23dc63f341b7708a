package dev.usher.handoff;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.testing.MovableClock;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** A SQLite store's clock that can move, and can fail the transactions that read it. */
final class FaultyClock extends Clock {
  final MovableClock time = new MovableClock();
  volatile boolean down;

  @Override
  public Instant instant() {
    if (down) {
      throw new UsherException(ErrorCode.STORE_UNAVAILABLE, "The test has taken the store down.");
    }
    return time.instant();
  }

  @Override
  public ZoneId getZone() {
    return time.getZone();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return time.withZone(zone);
  }
}
