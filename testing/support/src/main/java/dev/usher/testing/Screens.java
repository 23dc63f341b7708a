package dev.usher.testing;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ViewportSize;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The screens that a person's page has to fit: a phone both ways up, and a laptop. */
public final class Screens {
  private static final List<ViewportSize> SIZES =
      List.of(new ViewportSize(375, 667), new ViewportSize(667, 375), new ViewportSize(1280, 800));

  private Screens() {}

  /**
   * Fails if the page needs scrolling sideways on any of them, and leaves a picture of each, light
   * and dark, in the acceptance module's {@code target/screenshots}.
   */
  public static void photograph(Page page, String name) {
    ViewportSize before = page.viewportSize();
    for (ViewportSize size : SIZES) {
      page.setViewportSize(size.width, size.height);
      for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        String file = "%s-%d-%s.png".formatted(name, size.width, scheme).toLowerCase(Locale.ROOT);
        Path path = Checkout.path("testing/acceptance/target/screenshots/" + file);
        page.screenshot(new Page.ScreenshotOptions().setPath(path));
      }
      if (page.evaluate("document.documentElement.scrollWidth") instanceof Integer width
          && width > size.width) {
        throw new AssertionError(name + " is wider than a screen of " + size.width + " px");
      }
    }
    if (before != null) {
      page.setViewportSize(before.width, before.height);
    }
  }
}
