package shop.orders;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.usher.adapters.Adapters;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.nio.file.Path;

/** The README's example, on Gitea. */
public final class Quickstart {
  private Quickstart() {}

  public static void main(String[] arguments) {
    FrontendAdapter gitea = Adapters.load(Path.of("../usher.yaml"));

    try (TokenManager tokens = TokenManager.builder().adapter(gitea).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).build();
        Session alice = sessions.open(gitea.env("local").user("alice"), "/user/settings")) {
      assertThat(alice.page().locator("#username")).hasValue("alice");
    }
  }
}
