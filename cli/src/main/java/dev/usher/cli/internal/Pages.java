package dev.usher.cli.internal;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.ScreenshotType;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What several commands do with a page. */
public final class Pages {
  private static final Pattern MESSAGE = Pattern.compile("message='(.*)");

  private Pages() {}

  /** The first match of a selector that can be seen. */
  public static Locator visible(Page page, String selector) {
    return page.locator(selector).filter(new Locator.FilterOptions().setVisible(true)).first();
  }

  /** Saves a picture, for the owner's eyes only: pixels are not redacted. */
  public static void screenshot(Page page, Path file) throws IOException {
    boolean jpeg = file.toString().matches("(?i).*\\.jpe?g");
    ScreenshotType type = jpeg ? ScreenshotType.JPEG : ScreenshotType.PNG;
    PrivateFiles.write(file, page.screenshot(new Page.ScreenshotOptions().setType(type)));
  }

  /** Playwright's reason in one line, without the driver's stack and call log. */
  public static String reason(PlaywrightException failure) {
    String whole = String.valueOf(failure.getMessage());
    Matcher message = MESSAGE.matcher(whole);
    return message.find() ? message.group(1) : whole.lines().findFirst().orElse("");
  }
}
