package dev.usher.session.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Surface;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Login;
import java.util.Optional;

/** The side of a session that Usher's other modules use. */
public interface SessionAccess {
  static SessionAccess of(Surface session) {
    if (session instanceof SessionAccess access) {
      return access;
    }
    throw new UsherException(
        ErrorCode.INVALID_ARGUMENT, "This needs a session that a SessionManager opened.");
  }

  /** Knows every secret that the session has been given or has seen. More may be added. */
  Redactor redactor();

  /** The newest login that the session was given. */
  Optional<Login> login();

  /** Whether a person has the session, or has been asked to take it. */
  boolean isFenced();

  /** Closes the session for its agent: {@code human_has_control} while it is fenced. */
  void closeUnlessFenced();
}
