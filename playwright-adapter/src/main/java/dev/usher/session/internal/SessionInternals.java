package dev.usher.session.internal;

import dev.usher.secret.internal.Redactor;
import dev.usher.session.DialogPolicy;
import dev.usher.session.Session;
import dev.usher.session.internal.assist.PageAssist;
import dev.usher.session.internal.network.ContextNetwork;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Login;
import java.util.Optional;

/** The side of a session that Usher's other modules use. */
public interface SessionInternals {
  /** Knows every secret that the session has been given or has seen. More may be added. */
  Redactor redactor();

  /** What page tools need of the session's current context. Call it in the agent's turn. */
  PageAssist assist();

  /** How the session answers a dialog that no one listens for. */
  DialogPolicy dialogPolicy();

  /** The newest login that the session was given. */
  Optional<Login> login();

  /** Caches what a person's login has left in the session, which then keeps it up to date. */
  void keepLogin(Account account, BrowserState state);

  /** Whether it runs in a browser that has a profile of its own. */
  boolean isAttached();

  /** How the present context reaches its env. */
  ContextNetwork network();

  /** Whether a person has the session, or has been asked to take it. */
  boolean isFenced();

  /** The session for as long as it stays in the browser. It counts as closed once it is parked. */
  Session live();

  /** Whether the session has come back from parking. */
  boolean wasParked();

  /** The same, but true only for the first caller, who must then tell the agent. */
  boolean tellOfReload();

  /** Closes the session for its agent: {@code human_has_control} while it is fenced. */
  void closeUnlessFenced();
}
