package dev.usher.session.internal.lifecycle;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** When a session was last used. Thread-safe. */
final class Usage {
  private final Clock clock;
  private Instant lastUse;
  private long lastActivity;

  Usage(Clock clock) {
    this.clock = clock;
    lastUse = clock.instant();
  }

  synchronized void touch() {
    lastUse = clock.instant();
  }

  /** Calls on a page that the agent kept pass by the session, and show only in this count. */
  synchronized Duration idleFor(long activity) {
    if (activity != lastActivity) {
      lastActivity = activity;
      touch();
    }
    return Duration.between(lastUse, clock.instant());
  }
}
