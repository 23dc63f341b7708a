package dev.usher.token;

import java.time.Instant;

/**
 * A login's span in epoch milliseconds. It is fresh, then stale (still served, while it is
 * renewed), then expired. Both margins scale with the span, so a two-second token works as well as
 * an eight-hour one.
 */
record Lifetime(long startMillis, long endMillis) {
  private static final long LONGEST_STALE_MARGIN = 5 * 60_000;
  private static final long LONGEST_EXPIRY_MARGIN = 30_000;

  Instant end() {
    return Instant.ofEpochMilli(endMillis);
  }

  long staleAt() {
    return endMillis - Math.min((endMillis - startMillis) * 2 / 5, LONGEST_STALE_MARGIN);
  }

  /** A little early, so that a token just handed out is still good when it reaches the server. */
  long expiredAt() {
    return endMillis - Math.min((endMillis - startMillis) / 10, LONGEST_EXPIRY_MARGIN);
  }
}
