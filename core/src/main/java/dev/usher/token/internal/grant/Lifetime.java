package dev.usher.token.internal.grant;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.time.Duration;
import java.time.Instant;

/**
 * A login's span in epoch milliseconds. It is fresh, then stale (still served, while it is
 * renewed), then expired. Both margins scale with the span, so a two-second token works as well as
 * an eight-hour one.
 */
public record Lifetime(long startMillis, long endMillis) {
  private static final long LONGEST_STALE_MARGIN = 5 * 60_000;
  private static final long LONGEST_EXPIRY_MARGIN = 30_000;
  static final Duration LONGEST = Duration.ofDays(3650);

  /** Fails if the span is empty, and cuts one that is absurdly long. */
  static Lifetime between(Instant start, Instant end) {
    if (!end.isAfter(start)) {
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          "The login had already expired, at %s. Check this machine's clock and the adapter's expiry."
              .formatted(end));
    }
    Instant latest = start.plus(LONGEST);
    return new Lifetime(start.toEpochMilli(), (end.isBefore(latest) ? end : latest).toEpochMilli());
  }

  public Instant end() {
    return Instant.ofEpochMilli(endMillis);
  }

  /** Whether a login may be served at this time. */
  public boolean covers(long millis) {
    return millis >= notBefore() && millis < expiredAt();
  }

  /**
   * A login from the future was made while a clock was ahead, so its end is wrong too. The margin
   * is for machines whose clocks differ a little.
   */
  public long notBefore() {
    return startMillis - Math.min((endMillis - startMillis) / 10, LONGEST_STALE_MARGIN);
  }

  public long staleAt() {
    return endMillis - Math.min((endMillis - startMillis) * 2 / 5, LONGEST_STALE_MARGIN);
  }

  /** A little early, so that a token just handed out is still good when it reaches the server. */
  public long expiredAt() {
    return endMillis - Math.min((endMillis - startMillis) / 10, LONGEST_EXPIRY_MARGIN);
  }
}
