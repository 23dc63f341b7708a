package dev.usher.form.internal;

import java.time.Duration;

/**
 * The quick way to see that a page is logged in: its landmarks show, and it asks for nothing. This
 * spares the page the long scripts of a {@link PageReader}.
 */
final class Glance {
  private static final String SCRIPT =
      "() => (%s)((%s)())".formatted(PageReader.script("glance"), PageReader.script("dom"));
  private static final Duration PAUSE = Duration.ofMillis(10);

  /** Beside a longer wait for the page's requests, a closer look costs little. */
  private static final int MAX_PAUSES = 50;

  private Glance() {}

  /** Looks once, when no request is under way. False says nothing about the page. */
  static boolean sees(ShownPages<?> pages, Landmarks landmarks) {
    if (landmarks.isEmpty()) {
      return false;
    }
    for (int pauses = 0; pages.isBusy(); pauses++) {
      if (pauses == MAX_PAUSES) {
        return false;
      }
      pages.pause(PAUSE);
    }
    return pages.tabs().stream()
            .findFirst()
            .flatMap(frames -> frames.stream().findFirst())
            .flatMap(main -> main.call(SCRIPT, ""))
            .filter(shown -> landmarks.areMostlyAmong(shown.lines()))
            .isPresent()
        && !pages.isBusy();
  }
}
