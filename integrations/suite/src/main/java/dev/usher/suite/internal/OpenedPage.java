package dev.usher.suite.internal;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.usher.playwright.PlaywrightLogins;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.util.List;

/** The test's own Playwright page, which the test or its framework closes. */
record OpenedPage(Page page, String name) implements Opened {
  static OpenedPage logIn(TokenManager tokens, Page page, Account account, String path) {
    PlaywrightLogins.of(tokens).logIn(page, account, path);
    return new OpenedPage(page, RunningTest.uniqueName(account));
  }

  @Override
  public void saveTo(Evidence evidence) {
    if (!page.isClosed()) {
      Locator secrets =
          page.locator("[type=password], [autocomplete=one-time-code], [autocomplete^=cc-]");
      Page.ScreenshotOptions options =
          new Page.ScreenshotOptions()
              .setMask(List.of(secrets))
              .setTimeout(OpenedSession.SCREENSHOT_MILLIS);
      evidence.screenshot(name, () -> page.screenshot(options));
    }
  }

  @Override
  public void close() {
    // Its login is released when its context closes.
  }
}
