package dev.usher.session;

import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One browser and token manager for the class, and a new app for each test. */
abstract class LoggedInTestBase {
  static final MovableClock CLOCK = new MovableClock();
  static Store store;
  static TokenManager tokens;
  static SessionManager sessions;

  final RotatingApp app = new RotatingApp();
  final Account alice = app.user("alice");

  @BeforeAll
  static void start(@TempDir Path home) {
    store = Store.inFolder(home);
    tokens = TokenManager.builder().store(store).clock(CLOCK).build();
    sessions = SessionManager.builder().tokens(tokens).build();
  }

  @AfterEach
  void closeSessions() {
    sessions.sessions().forEach(Session::close);
    app.close();
  }

  @AfterAll
  static void stop() {
    sessions.close();
    tokens.close();
    store.close();
  }

  static String tokenIn(Session session) {
    return (String) session.page().evaluate("vault.get()");
  }

  /** The user that the page shows after a reload, or the empty string for the login form. */
  static String userAfterReload(Session session) {
    session.page().reload();
    return session.page().innerText("h1, form");
  }
}
