package dev.usher.internal;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Headers;

/** Reads a point in time as servers and cookie tools write one. A date must name its zone. */
public final class Timestamps {
  /** The end of the year 9999, which stands for any later time. */
  public static final Instant LATEST = Instant.ofEpochSecond(253_402_300_799L);

  private static final Pattern NUMBER =
      Pattern.compile(
          "(?:/Date\\()?(\\d{1,30}(?:\\.\\d+)?(?:[eE]\\+?\\d{1,3})?)(?:(?:[+-]\\d{4})?\\)/)?");
  private static final long SECONDS_FROM_1601 = 11_644_473_600L;
  private static final long SECONDS_FROM_YEAR_1 = 62_135_596_800L;

  private Timestamps() {}

  /** The time to the second, or nothing if the text is not one. */
  public static Optional<Instant> parse(String text) {
    Matcher number = NUMBER.matcher(text);
    if (number.matches()) {
      double seconds = seconds(Double.parseDouble(number.group(1)));
      return Optional.of(
          Instant.ofEpochSecond((long) Math.min(seconds, (double) LATEST.getEpochSecond())));
    }
    try {
      String iso =
          text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) ", "$1T")
              .replaceFirst(" ?([+-]\\d\\d):?(\\d\\d)( [A-Z]+)?$", "$1:$2")
              .replaceFirst(" UTC$", "Z");
      return Optional.of(Instant.ofEpochSecond(OffsetDateTime.parse(iso).toEpochSecond()));
    } catch (DateTimeParseException notIso) {
      return text.matches("[ -~]*(GMT|UTC|[+-]\\d{4})")
          ? Optional.ofNullable(Headers.of("Date", text).getInstant("Date"))
          : Optional.empty();
    }
  }

  /** Each unit puts the times from 2001 to about 2200 in a range of its own. */
  private static double seconds(double number) {
    if (number >= 1e12 && number < 1e13) {
      return number / 1e3;
    }
    if (number >= 1e15 && number < 8e15) {
      return number / 1e6;
    }
    if (number >= 1.26e16 && number < 2e16) {
      return number / 1e6 - SECONDS_FROM_1601; // Chrome's own cookie database
    }
    if (number >= 6.3e17 && number < 7e17) {
      return number / 1e7 - SECONDS_FROM_YEAR_1; // .NET's ticks
    }
    return number >= 1e18 && number < 8e18 ? number / 1e9 : number;
  }
}
