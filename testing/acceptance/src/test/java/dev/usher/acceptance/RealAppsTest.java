package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.microsoft.playwright.Locator;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.adapters.CredentialSources;
import dev.usher.examples.adapters.VerdaccioAdapter;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.store.Store;
import dev.usher.testing.KeycloakAdmin;
import dev.usher.testing.RealApp;
import dev.usher.testing.RealApp.Kind;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The adapters in {@code examples}, on the real servers and in a real browser. */
@Tag("services")
class RealAppsTest {
  private static final SessionOptions PATIENT =
      SessionOptions.builder().timeout(Duration.ofMinutes(2)).build();

  private static Store store;
  private static TokenManager tokens;
  private static SessionManager sessions;

  @BeforeAll
  static void start(@TempDir Path folder) {
    store = Store.inFolder(folder);
    tokens = TokenManager.builder().store(store).build();
    sessions = SessionManager.builder().tokens(tokens).build();
  }

  @AfterAll
  static void stop() {
    sessions.close();
    tokens.close();
    store.close();
  }

  private static FrontendAdapter adapterOf(RealApp app) {
    return Adapters.loader().environment(app.environment()).load(app.adapterFile());
  }

  private static Locator shown(Session session, String selector) {
    Locator found =
        session.page().locator(selector).filter(new Locator.FilterOptions().setVisible(true));
    found.first().waitFor(new Locator.WaitForOptions().setTimeout(120_000));
    return found.first();
  }

  /** The control: the same page, in the same browser, with nothing injected. */
  private static void assertAsksForALogin(Env env, String path) {
    try (Session stranger = sessions.open(URI.create(env.app() + path), PATIENT)) {
      shown(stranger, env.adapter().loggedOut().orElseThrow());
      assertThat(stranger.page().locator(env.adapter().loggedIn().orElseThrow()).count()).isZero();
    }
  }

  @Test
  void nodeRedOpensLoggedIn() {
    assertNodeRedOpens(adapterOf(RealApp.shared(Kind.NODE_RED)).env("local"));
  }

  @Test
  void nodeRedOpensLoggedInUnderABasePath() {
    try (RealApp app = RealApp.start(Kind.NODE_RED, Map.of("BASE_PATH", "/tools/red"))) {
      assertNodeRedOpens(adapterOf(app).env("tools"));
    }
  }

  private static void assertNodeRedOpens(Env env) {
    try (Session bob = sessions.open(env.user("bob"), "/", PATIENT)) {
      shown(bob, "#red-ui-header-button-user").click();
      assertThat(shown(bob, "#usermenu-item-username").innerText()).contains("bob");
      assertAsksForALogin(env, "/");
    }
  }

  @Test
  void verdaccioOpensLoggedIn() {
    assertVerdaccioOpens(adapterOf(RealApp.shared(Kind.VERDACCIO)).env("local").user("alice"));
  }

  @Test
  void verdaccioOpensLoggedInThroughTheJavaAdapter() {
    UserSpec bob =
        UserSpec.named("bob").password(CredentialSources.parse("plain:" + RealApp.PASSWORD));

    assertVerdaccioOpens(
        new VerdaccioAdapter(RealApp.shared(Kind.VERDACCIO).url(), bob).env("local").defaultUser());
  }

  private static void assertVerdaccioOpens(Account account) {
    try (Session session = sessions.open(account, "/", PATIENT)) {
      shown(session, "[data-testid=logInDialogIcon]").click();
      assertThat(shown(session, "[role=menu]").innerText()).contains(account.user());

      // The page believes any token, so the server is asked about the one that the page holds.
      String probe = account.env().api() + "/data/sidebar/no-such-package";
      String ask =
          """
          ([url, send]) => fetch(url, send ? { headers: { Authorization: `Bearer ${localStorage.token}` } } : {})
            .then(response => response.status)
          """;
      assertThat(session.page().evaluate(ask, new Object[] {probe, true})).isEqualTo(404);
      assertThat(session.page().evaluate(ask, new Object[] {probe, false})).isEqualTo(401);
      assertAsksForALogin(account.env(), "/");
    }
  }

  @Test
  void giteaOpensLoggedInWithTotp() {
    Env env = adapterOf(RealApp.shared(Kind.GITEA)).env("local");

    try (Session carol = sessions.open(env.user("carol"), "/user/settings", PATIENT)) {
      assertThat(shown(carol, "input[name=name]").inputValue()).isEqualTo("carol");
      assertAsksForALogin(env, "/user/settings");
    }
  }

  @Test
  void giteaRestartCostsExactlyOneNewLogin() {
    try (RealApp gitea = RealApp.start(Kind.GITEA, Map.of())) {
      Account alice = adapterOf(gitea).env("local").user("alice");
      sessions.open(alice, "/", PATIENT).close();
      sessions.open(alice, "/", PATIENT).close();
      assertThat(passwordsSentTo(gitea)).isEqualTo(1);

      gitea.restart();

      try (Session session = sessions.open(alice, "/user/settings", PATIENT)) {
        assertThat(shown(session, "input[name=name]").inputValue()).isEqualTo("alice");
      }
      assertThat(passwordsSentTo(gitea)).isEqualTo(2);
    }
  }

  private static long passwordsSentTo(RealApp gitea) {
    return gitea.log().lines().filter(line -> line.startsWith("request POST /user/login ")).count();
  }

  @Test
  void keycloaksTwoConsolesOpenFromOneLogin() {
    RealApp keycloak = RealApp.shared(Kind.KEYCLOAK);
    FrontendAdapter adapter = adapterOf(keycloak);
    KeycloakAdmin server = new KeycloakAdmin(keycloak);
    int before = server.logins("spa", "alice");

    try (Session account = sessions.open(adapter.env("account").user("alice"), "/", PATIENT);
        Session admin = sessions.open(adapter.env("admin").user("alice"), "/", PATIENT)) {
      assertThat(shown(account, "input#username").inputValue()).isEqualTo("alice");
      shown(admin, "#nav-item-users").click();
      assertThat(shown(admin, "table:has-text('dave')").innerText()).contains("bob@example.test");
    }

    assertThat(server.logins("spa", "alice")).isEqualTo(before + 1);
    assertAsksForALogin(adapter.env("account"), "/");
    assertAsksForALogin(adapter.env("admin"), "/");
  }

  @ParameterizedTest
  @CsvSource({"NODE_RED", "VERDACCIO", "GITEA"})
  void refusedLoginIsBadCredentials(Kind kind) {
    UserSpec nobody = UserSpec.named("mallory").password(CredentialSources.parse("plain:wrong"));
    Account account = adapterOf(RealApp.shared(kind)).env("local").user(nobody);

    assertThat(catchThrowableOfType(UsherException.class, () -> tokens.login(account)).code())
        .isEqualTo(ErrorCode.BAD_CREDENTIALS);
  }
}
