package dev.usher.session;

import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.SessionAccess;
import dev.usher.token.Login;
import java.util.Optional;

/** What a session hides in its wiring, for Usher's other modules. */
final class SessionSurface implements SessionAccess {
  private final ManagedSession session;

  SessionSurface(ManagedSession session) {
    this.session = session;
  }

  @Override
  public Redactor redactor() {
    return session.redactor();
  }

  @Override
  public Optional<Login> login() {
    return session.keeper().map(LoginKeeper::login);
  }

  @Override
  public boolean isFenced() {
    return session.isFenced();
  }

  @Override
  public void closeUnlessFenced() {
    session.closeUnlessFenced();
  }
}
