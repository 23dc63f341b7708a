package dev.usher.session;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Surface;
import dev.usher.session.internal.Attachment;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.SessionInternals;
import dev.usher.session.internal.context.CapturedState;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.People;
import dev.usher.token.Account;
import dev.usher.token.internal.Logins;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** This package's side of {@link SessionAccess}. */
final class SessionApiAccess extends SessionAccess {
  @Override
  protected SessionInternals internals(Surface session) {
    if (session instanceof SessionInternals opened) {
      return opened;
    }
    throw new UsherException(
        ErrorCode.INVALID_ARGUMENT, "This needs a session that a SessionManager opened.");
  }

  @Override
  public Session attach(SessionManager sessions, Attachment attachment, SessionOptions options) {
    return sessions.attach(attachment, options.settings);
  }

  @Override
  public Session open(
      SessionManager sessions,
      Account account,
      String path,
      SessionOptions options,
      People people) {
    return sessions.open(account, path, options, people);
  }

  @Override
  public Session openRemembered(
      SessionManager sessions, Account site, URI url, SessionOptions options) {
    return sessions.openRemembered(site, url, options);
  }

  @Override
  public void parkOrClose(SessionManager sessions, String owner) {
    sessions.parkOrClose(owner);
  }

  @Override
  public People people(SessionManager sessions) {
    return sessions.people();
  }

  @Override
  public Optional<Logins> logins(SessionManager sessions) {
    return sessions.logins();
  }

  @Override
  public SessionSettings settings(SessionOptions options) {
    return options.settings;
  }

  @Override
  public SessionOptions options(SessionSettings settings) {
    return new SessionOptions(settings);
  }

  @Override
  public Capture capture(CapturedState captured) {
    return new Capture(captured.state(), captured.leftOut());
  }

  @Override
  public boolean addPasskey(
      SessionManager sessions, Account account, String page, List<String> presses) {
    return sessions.addPasskey(account, page, presses);
  }
}
