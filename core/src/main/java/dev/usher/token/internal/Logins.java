package dev.usher.token.internal;

import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The side of a {@link TokenManager} that Usher's other modules use. */
public abstract class Logins {
  private static volatile @Nullable Function<TokenManager, Logins> accessor;

  public static Logins of(TokenManager tokens) {
    return Objects.requireNonNull(accessor).apply(tokens);
  }

  /** Called once, as {@link TokenManager} is initialised. */
  public static void access(Function<TokenManager, Logins> function) {
    accessor = function;
  }

  /**
   * Gets a login for a session, by the first rung that holds: cache, refresh, login, person. With
   * {@code per-session} sharing the login is the hold's own, unless a person made it.
   *
   * @param person whom to ask on {@code human_required}, or null to fail with that code
   */
  public abstract HeldLogin hold(Account account, Client client, @Nullable Person person);

  /** Caches a login that a person made, for later callers with this client's proxy. */
  public abstract Login adopt(Account account, Client client, PersonLogin login);

  /**
   * Logs in afresh (if forced, despite any cool-down), then tries verify, refresh and verify again,
   * where the adapter has them. It throws at the first that fails. The login is cached.
   */
  public abstract Login check(Account account, FlowObserver observer, boolean forced);

  /**
   * Reads a credential that is to be typed into a page, and has the account's sessions redact it.
   * For {@code totp} this is an unused code, never the seed.
   *
   * @throws UsherException {@code unsafe_destination} if a login could not send it to that origin
   */
  public abstract Secret credential(Account account, String name, Origin destination);

  public abstract Store store();

  public abstract String tenant();

  /** Reserves an unused TOTP code, for a login that goes through a real form. It may wait. */
  public abstract Secret totp(String username, Secret seed);
}
