package dev.usher.suite.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The {@code usher.*} settings of a run, from wherever its framework keeps settings. */
public record SuiteSettings(Function<String, Optional<String>> source) {
  /** A blank one counts as unset. */
  Optional<String> text(String name) {
    return source.apply(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  boolean flag(String name, boolean fallback) {
    String value = text(name).orElse(String.valueOf(fallback));
    if (!value.matches("(?i)true|false")) {
      throw invalid(name + " must be true or false.");
    }
    return Boolean.parseBoolean(value);
  }

  /** Spaces part the items, since a URL or a browser's argument may hold a comma. */
  List<String> list(String name) {
    return text(name).stream().flatMap(value -> Stream.of(value.split("\\s+"))).toList();
  }

  static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }
}
