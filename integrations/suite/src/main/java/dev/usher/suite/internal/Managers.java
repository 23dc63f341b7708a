package dev.usher.suite.internal;

import dev.usher.session.SessionManager;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;

/** Where a test's logins and browsers come from: the run's own, or an application's beans. */
public interface Managers {
  /** The adapter of a test that names none. */
  FrontendAdapter adapter();

  TokenManager tokens();

  SessionManager sessions();
}
