package dev.usher.examples;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.usher.adapters.Adapters;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.nio.file.Path;

/** A login by an adapter. Run it in a folder that has the demo shop's {@code usher.yaml}. */
public final class Quickstart {
  private Quickstart() {}

  /** Opens the orders of alice, logged in, and fails if they do not show. */
  public static void main(String[] arguments) {
    FrontendAdapter shop = Adapters.load(Path.of("usher.yaml"));

    try (TokenManager tokens = TokenManager.builder().adapter(shop).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).build();
        Session alice = sessions.open(shop.env("staging").user("alice"), "/orders")) {
      assertThat(alice.page().locator("h1")).hasText("Orders");
    }
  }
}
