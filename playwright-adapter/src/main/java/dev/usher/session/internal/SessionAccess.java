package dev.usher.session.internal;

import dev.usher.handoff.Surface;
import dev.usher.internal.Accessor;
import dev.usher.session.Capture;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.context.CapturedState;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.People;
import dev.usher.token.Account;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.network.NetworkRoute;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The one way to what the types of {@code dev.usher.session} do not make public. */
public abstract class SessionAccess {
  private static final Accessor<SessionAccess> ACCESSOR = new Accessor<>(SessionManager.class);

  /** Called once, as {@link SessionManager} is initialised. */
  public static void install(SessionAccess access) {
    ACCESSOR.set(access);
  }

  public static SessionAccess get() {
    return ACCESSOR.get();
  }

  /** The inner side of a session; {@code invalid_argument} unless a manager opened it. */
  public static SessionInternals of(Surface session) {
    return get().internals(session);
  }

  protected abstract SessionInternals internals(Surface session);

  /** Opens a session on a running browser. Options that need a new context have no effect. */
  public abstract Session attach(
      SessionManager sessions, Attachment attachment, SessionOptions options);

  /** Opens an account as the manager does, but with these ways of asking a person. */
  public abstract Session open(
      SessionManager sessions, Account account, String path, SessionOptions options, People people);

  /** Opens a URL with a remembered login. The session has no account, and no one is asked. */
  public abstract Session openRemembered(
      SessionManager sessions, Account site, URI url, SessionOptions options);

  /** Parks those of an owner's live sessions that can be parked, and closes the others. */
  public abstract void parkOrClose(SessionManager sessions, String owner);

  public abstract People people(SessionManager sessions);

  public abstract Optional<Logins> logins(SessionManager sessions);

  public abstract SessionSettings settings(SessionOptions options);

  public abstract SessionOptions options(SessionSettings settings);

  public abstract Capture capture(CapturedState captured);

  /**
   * Has a site register a passkey for an account, and says whether a fresh login then used it.
   *
   * @param page a path of the app, or a URL
   */
  public abstract boolean addPasskey(
      SessionManager sessions, Account account, String page, List<String> presses);

  /** Options for a session with no login that reaches an account's env as its sessions do. */
  public static SessionOptions onTheWayTo(Account account, SessionOptions options) {
    SessionSettings settings = get().settings(options);
    return get().options(settings.on(settings.device().via(NetworkRoute.of(account))));
  }
}
