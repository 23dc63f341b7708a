package dev.usher.session.internal;

import dev.usher.secret.internal.Redactor;
import dev.usher.token.Login;
import java.util.Optional;

/** The side of a session that Usher's other modules use. */
public interface SessionInternals {
  /** Knows every secret that the session has been given or has seen. More may be added. */
  Redactor redactor();

  /** The newest login that the session was given. */
  Optional<Login> login();

  /** Whether a person has the session, or has been asked to take it. */
  boolean isFenced();

  /** Closes the session for its agent: {@code human_has_control} while it is fenced. */
  void closeUnlessFenced();
}
