package dev.usher.junit;

import com.microsoft.playwright.options.ColorScheme;
import dev.usher.session.SessionOptions;
import java.net.URI;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ParameterResolutionException;

/** The session options in a {@link LoggedIn}. */
record AnnotatedOptions(LoggedIn login) {
  boolean isEmpty() {
    return Stream.of(
                login.baseUrl(),
                login.device(),
                login.colorScheme(),
                login.locale(),
                login.timeZone())
            .allMatch(String::isEmpty)
        && login.viewport().length + login.permissions().length + login.geolocation().length == 0
        && login.scale() == 0
        && login.ahead() == 0
        && !login.touch()
        && !login.video();
  }

  void applyTo(SessionOptions.Builder options, Path videos) {
    read("baseUrl", login.baseUrl(), URI::create).ifPresent(options::baseUrl);
    read("device", login.device(), name -> name).ifPresent(options::device);
    read("colorScheme", login.colorScheme(), name -> ColorScheme.valueOf(constant(name)))
        .ifPresent(options::colorScheme);
    read("locale", login.locale(), Locale::forLanguageTag).ifPresent(options::locale);
    read("timeZone", login.timeZone(), ZoneId::of).ifPresent(options::timeZone);
    options.permissions(List.of(login.permissions()));
    if (isPair("viewport", login.viewport().length)) {
      options.viewport(login.viewport()[0], login.viewport()[1]);
    }
    if (isPair("geolocation", login.geolocation().length)) {
      options.geolocation(login.geolocation()[0], login.geolocation()[1]);
    }
    if (login.scale() != 0) {
      options.scale(login.scale());
    }
    if (login.touch()) {
      options.touch(true);
    }
    if (login.video() && login.ahead() != 0) {
      throw new ParameterResolutionException(
          "A video is kept in one test's folder, so @LoggedIn cannot have both video and ahead.");
    }
    if (login.video()) {
      options.video(videos);
    }
  }

  private static String constant(String name) {
    return name.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  private static <T> Optional<T> read(String name, String text, Function<String, T> parser) {
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new ParameterResolutionException(
          "\"%s\" is not a %s that @LoggedIn knows.".formatted(text, name), e);
    }
  }

  private static boolean isPair(String name, int length) {
    if (length != 0 && length != 2) {
      throw new ParameterResolutionException("The " + name + " of @LoggedIn is two numbers.");
    }
    return length == 2;
  }
}
