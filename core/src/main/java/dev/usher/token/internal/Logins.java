package dev.usher.token.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.passkey.PasskeyTable;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** The side of a {@link TokenManager} that Usher's other modules use. */
public interface Logins {
  static Logins of(TokenManager tokens) {
    return TokenAccess.get().logins(tokens);
  }

  /**
   * Gets a login for a session, from the cache or else by the first rung that holds. With {@code
   * per-session} sharing the login is the hold's own, unless a person made it.
   *
   * @param rungs what to try, in order, after a refresh and the adapter's HTTP steps
   */
  HeldLogin hold(Account account, Client client, List<Rung> rungs);

  /** Caches a login that a person made, for later callers with this client's proxy. */
  Login adopt(Account account, Client client, BrowserLogin login);

  /**
   * Logs in now, whatever is cached.
   *
   * @param rungs as for {@link #hold}, but no person is asked
   * @param forced whether to go ahead despite a cool-down or a pause
   */
  Login logInAfresh(Account account, Client client, List<Rung> rungs, boolean forced);

  /** Forgets the account's login, cool-downs and pause, so that the next caller logs in. */
  void startOver(Account account);

  /**
   * Runs one rung under the account's lock, cool-down and pause, and caches nothing. This is for a
   * login that cannot leave the browser in which it is made.
   */
  Grant logInOnce(Account account, Client client, Rung rung);

  /**
   * Logs in afresh by the adapter's steps (if forced, despite any cool-down), then tries verify,
   * refresh and verify again, where the adapter has them. It throws at the first that fails. The
   * login is cached.
   */
  Login check(Account account, FlowObserver observer, boolean forced);

  /**
   * Reads a credential that is to be typed into a page, and has the account's sessions redact it.
   * For {@code totp} this is an unused code, never the seed.
   *
   * @throws UsherException {@code unsafe_destination} if a login could not send it to that origin
   */
  Secret credential(Account account, String name, Origin destination);

  /** The live remembered logins of one caller, or those that all share, newest first. */
  List<RememberedSite> remembered(Optional<String> caller);

  /** As {@link TokenManager#logout}. */
  boolean forget(Account account);

  PasskeyTable passkeys();

  /** Whether the adapter's steps sent a credential to make this very login, for this caller. */
  boolean isNewBySteps(Login login);

  /** Holds back the credentials of such a login, which has turned out to be none. */
  void coolDown(Login login, ErrorCode code);

  Store store();

  String tenant();

  Clock clock();

  /** Reserves an unused TOTP code, for a login that goes through a real form. It may wait. */
  Secret totp(String username, Secret seed);
}
