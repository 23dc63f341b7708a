package dev.usher.examples;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.usher.adapters.Site;
import dev.usher.session.SessionManager;
import dev.usher.token.Account;

/** The README's example. Give it the demo shop's URL, and bob's password in SHOP_PASSWORD. */
public final class FirstLogin {
  private FirstLogin() {}

  /** Logs in through the shop's own form, and fails if the orders do not show. */
  public static void main(String[] arguments) {
    String url = arguments[0];
    Account bob = Site.at(url).user("bob", "env:SHOP_PASSWORD");
    try (var sessions = SessionManager.builder().build();
        var session = sessions.open(bob)) {
      assertThat(session.page().locator("h1")).hasText("Orders");
    }
  }
}
