package dev.usher.cli.internal;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads every {@link Duration} option: {@code 500ms}, {@code 90s}, {@code 30m}, {@code 1h30m}. */
public final class Timespan implements ITypeConverter<Duration> {
  private static final Pattern PART = Pattern.compile("\\G(\\d{1,6})(ms|s|m|h|d)");

  @Override
  public Duration convert(String text) {
    Duration total = Duration.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      total = total.plus(unit(part.group(2)).multipliedBy(Long.parseLong(part.group(1))));
    }
    if (end < text.length() || total.isZero()) {
      throw new TypeConversionException("'" + text + "' is not a time such as 90s, 30m or 1h30m");
    }
    return total;
  }

  private static Duration unit(String name) {
    return switch (name) {
      case "ms" -> Duration.ofMillis(1);
      case "s" -> Duration.ofSeconds(1);
      case "m" -> Duration.ofMinutes(1);
      case "h" -> Duration.ofHours(1);
      default -> Duration.ofDays(1);
    };
  }
}
