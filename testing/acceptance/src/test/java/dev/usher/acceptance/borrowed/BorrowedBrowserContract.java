package dev.usher.acceptance.borrowed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.store.Store;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.TokenManager;
import java.nio.file.Path;
import java.time.Duration;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for a browser of the user's own, whatever drives it. */
abstract class BorrowedBrowserContract {
  static final String MARKERS = "loggedIn: 'nav :text-is(\"Log out\")'\nloggedOut: '#login'";

  Store store;
  TokenManager tokens;
  TokenApp app;

  abstract void logIn(Account account, String path);

  abstract void reload();

  /** Who the page shows, or the login form's text. */
  abstract String heading();

  String userAfterReload() {
    reload();
    return heading();
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    store = Store.inFolder(folder);
    tokens = TokenManager.builder().store(store).build();
    app = new TokenApp(folder);
  }

  @AfterEach
  void stop() {
    tokens.close();
    store.close();
    app.close();
  }

  AbstractThrowableAssert<?, ?> assertRefused(ErrorCode code, Account account) {
    return assertThatThrownBy(() -> logIn(account, "/"))
        .isInstanceOfSatisfying(
            UsherException.class, e -> assertThat(e.code()).as("%s", e).isEqualTo(code));
  }

  @ParameterizedTest
  @ValueSource(strings = {TokenApp.COOKIE, TokenApp.LOCAL, TokenApp.SESSION})
  void oneBrowserServesUserAfterUserFromTheCache(String injection) {
    Env env = app.injecting(injection, MARKERS);

    for (String user : new String[] {"alice", "bob", "alice"}) {
      logIn(env.user(user), "/orders");
      assertThat(userAfterReload()).isEqualTo(user);
    }

    assertThat(app.logins).hasValue(2);
  }

  @Test
  void anEarlierUsersLoginIsRemovedWhereverItWas() {
    logIn(app.injecting(TokenApp.COOKIE + ", " + TokenApp.LOCAL, MARKERS).user("alice"), "/");
    logIn(app.injecting(TokenApp.SESSION, MARKERS).user("bob"), "/");

    assertThat(userAfterReload()).isEqualTo("bob");
  }

  @Test
  void aLoginThatTheServerHasForgottenIsReplacedOnce() {
    Account alice = app.injecting(TokenApp.LOCAL, MARKERS).user("alice");
    tokens.login(alice);
    app.users.clear();

    logIn(alice, "/");

    assertThat(userAfterReload()).isEqualTo("alice");
    assertThat(app.logins).hasValue(2);
  }

  @Test
  void aPageThatStaysLoggedOutIsAnError() {
    Account alice =
        app.injecting("{ localStorage: { elsewhere: '${token}' } }", MARKERS).user("alice");

    assertRefused(ErrorCode.NOT_LOGGED_IN, alice).hasMessageContaining("loggedOut marker #login");
    assertThat(app.logins).hasValue(2);
  }

  @Test
  void theFormIsFilledInOnceForEachUserWithNoMarkers() {
    Env env = app.env("login: form");
    for (String user : new String[] {"alice", "bob", "alice"}) {
      logIn(env.user(user), "/orders");
      assertThat(userAfterReload()).isEqualTo(user);
    }
    assertThat(app.logins).hasValue(2);

    app.users.clear();
    logIn(env.user("bob"), "/orders");
    assertThat(userAfterReload()).isEqualTo("bob");
    assertThat(app.logins).hasValue(3);
  }

  @Test
  void aWrongPasswordGoesIntoTheFormOnce() {
    Account eve = app.env("login: form").user("eve");
    assertRefused(ErrorCode.BAD_CREDENTIALS, eve).hasMessageNotContaining("Wrong-Horse");
    assertThatThrownBy(() -> logIn(eve, "/")).isInstanceOf(UsherException.class);
    assertThat(app.logins).hasValue(1);
  }

  @Test
  void aLoginThatAReloadEndsIsMadeAnewEachTime() {
    app.site.page("/memory", TokenApp.IN_MEMORY);
    Account alice =
        app.env("login: form\nform: { start: /memory }\nloggedIn: h1\nloggedOut: iframe")
            .user("alice");

    logIn(alice, "/memory");
    assertThat(heading()).isEqualTo("alice");
    int first = app.logins.get();

    logIn(alice, "/memory");
    assertThat(heading()).isEqualTo("alice");
    assertThat(app.logins).hasValue(first + 1);
  }

  @Test
  void anAppThatIsDownIsUnreachable() {
    Account alice = app.injecting(TokenApp.COOKIE, MARKERS).user("alice");
    tokens.login(alice);
    app.close();

    assertRefused(ErrorCode.UNREACHABLE, alice);
  }

  @ParameterizedTest
  @ValueSource(strings = {TokenApp.COOKIE, TokenApp.LOCAL, TokenApp.SESSION})
  void aRenewalReachesTheBrowser(String injection) {
    Account alice = app.injecting(injection, MARKERS + "\nexpires: { after: 4s }").user("alice");
    logIn(alice, "/");
    app.users.clear();

    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(500))
        .until(() -> userAfterReload().equals("alice"));
  }
}
