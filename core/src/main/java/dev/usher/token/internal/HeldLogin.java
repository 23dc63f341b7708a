package dev.usher.token.internal;

import dev.usher.secret.internal.Redactor;
import dev.usher.token.Login;
import dev.usher.token.internal.grant.Client;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A live session's hold on a login. While it is open, the login is renewed ahead of its expiry.
 *
 * <p>LoginEvents name the login that the page was given, so a late one cannot harm a newer login.
 */
public interface HeldLogin extends AutoCloseable {
  /** The newest login that this hold has been given. No I/O. */
  Login login();

  /** Knows every credential, code and token that this process has seen for the login. */
  Redactor redactor();

  /** If a person made that login, their browser's settings, which the session should take on. */
  Optional<Client> personsClient();

  /**
   * Sets who hears of each newer login: one call at a time, in order, on a background thread that
   * it may block. If one has arrived since the hold was taken, it hears of that at once.
   */
  void onRenewed(Consumer<Login> listener);

  /**
   * Reports that a page given this login shows as logged out. The login is dropped from the cache
   * unless the adapter's verify says that the server still honours it.
   *
   * @return whether the login was kept
   */
  boolean loggedOut(Login given);

  /** Sets the user agent of this hold's later requests. */
  void appearAs(String userAgent);

  /**
   * Drops this login without asking the server, and climbs the ladder again, up to the person. Many
   * sessions that replace the same login cause one new login.
   */
  Login replace(Login given);

  /**
   * Asks the server whose this login is, unless that is known. Call it before the page does
   * anything that could make it another user's.
   *
   * @return the login, with any cookie that the server reissued as it answered
   */
  Login learnUser(Login given);

  /**
   * Reports that the page has replaced values that were injected. They are saved only if the page
   * is still the same user, or if nothing can tell and no agent has acted in it. If the page has
   * rotated a token, the login is the page's from now on: later sessions get the page's state, and
   * Usher does not refresh it. For a login that is gone, call {@link #loggedOut}.
   *
   * @return the login to name in later reports, or nothing if the change was not saved
   */
  Optional<Login> pageChanged(Login given, PageChange change);

  /**
   * Reports that an agent has acted. The login is dropped if the server now calls it another's.
   *
   * @return whether it was
   */
  boolean actedOn(Login given);

  /** Whether the account has been logged out since the hold was taken. It reads the store. */
  boolean isForgotten();

  /**
   * Whether a new session could start with this login: it is still the cached one, it has not
   * expired, and the server honours it, if asking is possible and changes nothing.
   */
  boolean stands(Login given);

  /** Lets go. A per-session login ends here. It does not block, and can be repeated. */
  @Override
  void close();
}
