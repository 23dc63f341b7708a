package dev.usher.testing;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.Map;

/** A second real browser, apart from any session's, in which people open links. One thread. */
public final class TestPeople implements AutoCloseable {
  private final Playwright playwright;
  private final Browser browser;

  public TestPeople(Path executable) {
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(executable));
  }

  /** Someone with a mouse and a 1280 px window. */
  public TestPerson atDesktop() {
    Browser.NewContextOptions desktop = new Browser.NewContextOptions().setViewportSize(1280, 800);
    return new TestPerson(browser.newContext(desktop).newPage(), false);
  }

  /** Someone with a 390 px touch screen. */
  public TestPerson onPhone() {
    Browser.NewContextOptions phone =
        new Browser.NewContextOptions()
            .setViewportSize(390, 844)
            .setDeviceScaleFactor(2)
            .setIsMobile(true)
            .setHasTouch(true);
    return new TestPerson(browser.newContext(phone).newPage(), true);
  }

  @Override
  public void close() {
    playwright.close();
  }
}
