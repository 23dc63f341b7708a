package dev.usher.adapters.internal.result;

import dev.usher.internal.Timestamps;
import dev.usher.token.Step;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/**
 * How long a server says that a login lasts: in seconds, as a duration, or as the time of its end.
 */
public final class StatedLife {
  /** Nobody means 54 years by a number this large: it is a time since 1970. */
  private static final BigDecimal SMALLEST_TIME = BigDecimal.valueOf(1_700_000_000);

  private StatedLife() {}

  /** The success with that expiry, or nothing if the text is none of these. */
  public static Optional<Step.Done> applyTo(Step.Done done, String stated) {
    String text = stated.strip();
    if (text.matches("\\d{1,20}(\\.\\d{1,20})?([eE]\\+?\\d)?")) {
      BigDecimal number = new BigDecimal(text);
      if (number.compareTo(SMALLEST_TIME) < 0) {
        return Optional.of(done.expiresIn(Duration.ofMillis(number.movePointRight(3).longValue())));
      }
    }
    try {
      return Optional.of(Duration.parse(text)).filter(it -> !it.isNegative()).map(done::expiresIn);
    } catch (DateTimeParseException notADuration) {
      return Timestamps.parse(text).map(done::expiresAt);
    }
  }
}
