package dev.usher.token.internal.flow;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.time.Duration;
import java.time.Instant;
import okhttp3.Headers;

/** The server answered that it is down or busy. That says nothing of a password or a token. */
public final class Outage extends UsherException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final Duration retryAfter;

  /** An outage that someone else has met, and whose pause is already on record. */
  public Outage(ErrorCode code, String message) {
    this(code, message, 0, Duration.ZERO);
  }

  private Outage(ErrorCode code, String message, int status, Duration retryAfter) {
    super(code, message);
    this.status = status;
    this.retryAfter = retryAfter;
  }

  /** The outage that an answer with this status and {@code Retry-After} header tells of. */
  public static Outage answered(
      ErrorCode code, String message, int status, String retryAfter, Instant now) {
    Instant date = Headers.of("Date", retryAfter.replaceAll("[^ -~]", "")).getInstant("Date");
    Duration wait =
        retryAfter.matches("\\d{1,18}")
            ? Duration.ofSeconds(Long.parseLong(retryAfter))
            : Duration.between(now, date == null ? now : date);
    return new Outage(code, message, status, wait);
  }

  /** Whether a status means that the server is down or busy. */
  public static boolean isMeantBy(int status) {
    return status == 408 || status == 429 || status >= 500;
  }

  /** Whether trying again later may mend a failure, with nothing else changed. */
  public static boolean mayPass(UsherException failure) {
    return failure instanceof Outage
        || failure.code() == ErrorCode.UNREACHABLE
        || failure.code() == ErrorCode.STORE_UNAVAILABLE
        || failure.code() == ErrorCode.BROWSER_UNAVAILABLE;
  }

  /** The status that the server answered this process with, or 0. */
  public int status() {
    return status;
  }

  /** How long the server asked to be left alone. It is not positive if it did not say. */
  public Duration retryAfter() {
    return retryAfter;
  }
}
