package dev.usher.acceptance.borrowed;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.usher.playwright.PlaywrightLogins;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PlaywrightLoginsTest extends BorrowedBrowserContract {
  private static Playwright playwright;
  private static Browser browser;

  private final Page page = browser.newContext().newPage();

  @BeforeAll
  static void launch() {
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(BrowserFinder.find(true).orElseThrow()));
  }

  @AfterEach
  void closeContext() {
    page.context().close();
  }

  @AfterAll
  static void quit() {
    playwright.close();
  }

  @Override
  void logIn(Account account, String path) {
    PlaywrightLogins.of(tokens).logIn(page, account, path);
  }

  @Override
  void reload() {
    page.reload();
  }

  @Override
  String heading() {
    return page.innerText("h1, form");
  }

  @Test
  void withNoPathThePageOpensAtTheAdaptersLanding() {
    logIn(
        app.injecting(TokenApp.COOKIE, MARKERS + "\nlanding: /orders?for=${username}").user("bob"),
        "");
    assertThat(page.url()).isEqualTo(app.site.url("/orders?for=bob"));
  }

  @Test
  void theFormLeavesTheContextsOtherTabsAlone() {
    Page newer = page.context().newPage();
    newer.navigate(app.site.url("/orders"));
    newer.waitForSelector("#login");

    logIn(app.env("login: form").user("alice"), "/");

    assertThat(heading()).isEqualTo("alice");
    assertThat(newer.inputValue("[name=username]")).isEmpty();
  }

  @Test
  void headersFollowARedirectOnlyWithinTheirOrigin() {
    try (TestSite elsewhere = new TestSite()) {
      elsewhere.on(
          "/",
          exchange ->
              TestSite.reply(
                  exchange, 200, "text/plain", exchange.getRequestHeaders().keySet().toString()));
      app.site.on("/away", exchange -> TokenApp.redirect(exchange, elsewhere.url("/")));
      app.site.on("/old", exchange -> TokenApp.redirect(exchange, "/orders"));
      app.site.on("/who", exchange -> TokenApp.redirect(exchange, "/me"));

      logIn(app.injecting(TokenApp.HEADER, MARKERS).user("alice"), "/old");

      assertThat(page.url()).isEqualTo(app.site.url("/orders"));
      assertThat(page.evaluate("fetch('/who').then(answer => answer.text())")).isEqualTo("alice");
      page.navigate(app.site.url("/away"));
      assertThat(page.innerText("body")).contains("Host").doesNotContainIgnoringCase("token");
    }
  }
}
