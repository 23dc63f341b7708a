package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.event.UsherListener;
import dev.usher.event.internal.Events;
import dev.usher.internal.Library;
import dev.usher.state.BrowserState;
import dev.usher.store.Store;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.cache.BearerInterceptor;
import dev.usher.token.internal.cache.LoginCache;
import dev.usher.token.internal.grant.Client;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import okhttp3.Interceptor;
import org.jspecify.annotations.Nullable;

/**
 * Logs accounts in over HTTP, and keeps them logged in.
 *
 * <p>Logins are cached in memory and, encrypted, in a {@link Store}. Among all the threads and
 * processes that share the store, one at a time logs an account in or refreshes it, and the rest
 * share its result or its failure.
 *
 * <p>Thread-safe. Build one for the whole program, and close it.
 */
public final class TokenManager implements AutoCloseable {
  private final List<FrontendAdapter> adapters;
  private final Duration timeout;
  final LoginCache cache;

  private TokenManager(Builder from) {
    adapters = List.copyOf(from.adapters);
    timeout = from.timeout;
    Store store = Objects.requireNonNullElseGet(from.store, Store::standard);
    cache =
        new LoginCache(
            store, from.tenant, from.clock, timeout, from.coolDown, new Events(from.listeners));
  }

  /** Starts a manager. */
  public static Builder builder() {
    Library.require(Library.JACKSON, Library.JACKSON_CORE, Library.OKHTTP);
    return new Builder();
  }

  /** The adapters that it was built with. */
  public List<FrontendAdapter> adapters() {
    return adapters;
  }

  /**
   * An env of one of the adapters, by its name or, if several have it, as {@code adapter/name}.
   *
   * @throws UsherException {@code invalid_config} unless exactly one adapter has it
   */
  public Env env(String name) {
    List<Env> found = new ArrayList<>();
    List<String> known = new ArrayList<>();
    for (FrontendAdapter adapter : adapters) {
      String prefix = adapter.name() + "/";
      String own = name.startsWith(prefix) ? name.substring(prefix.length()) : name;
      if (adapter.envs().stream().anyMatch(spec -> spec.matches(own))) {
        found.add(adapter.env(own));
      }
      adapter.envs().forEach(spec -> known.add((adapters.size() > 1 ? prefix : "") + spec));
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    if (adapters.isEmpty()) {
      throw invalid("There is no adapter to find the env \"" + name + "\" in. Add one.");
    }
    throw invalid(
        found.isEmpty()
            ? "There is no env named \"%s\". Use one of %s.".formatted(name, known)
            : "Several adapters have an env named \"%s\". Use one of %s.".formatted(name, found));
  }

  /**
   * The account's login: cached, refreshed or new. Call this for each use of the token.
   *
   * <p>A fresh login comes from memory, with no lock and no I/O. One that nears its end is returned
   * too, and renewed in the background. Otherwise the call blocks.
   *
   * @throws UsherException {@code bad_credentials}, {@code locked} or {@code human_required} if the
   *     server says so; {@code unreachable} or {@code unexpected_response} if it does not say
   */
  public Login login(Account account) {
    return cache.login(account);
  }

  /**
   * Logs in now, whatever is cached and despite any cool-down. If that fails, the cached login is
   * kept.
   */
  public Login freshLogin(Account account) {
    return cache.logInAfresh(account, Client.DEFAULT, List.of(), true);
  }

  /**
   * Caches a login that was made elsewhere, such as in your own browser, in the place of any other.
   * Like a person's, it is shared by all sessions, ends when the adapter says, and is not renewed.
   * The server is not asked whether it works, or whose it is.
   *
   * @throws UsherException {@code not_logged_in} if the state is empty
   */
  public Login adopt(Account account, BrowserState state) {
    return cache.adopt(account, Client.DEFAULT, new BrowserLogin(state, Client.DEFAULT));
  }

  /**
   * Reports that the server has turned this login away, and returns the one to use now. Unless the
   * adapter's verify vouches for it, it is refreshed or replaced, once for all who report it. That
   * happens at most once in 30 seconds, so the result may be the same login.
   */
  public Login reportRefused(Login login) {
    return cache.afterRefusal(login);
  }

  /**
   * Tells a listener of each new login of the account, until the result is closed. Meanwhile a
   * login that exists is renewed ahead of its expiry, though nobody asks for it. Calls come one at
   * a time on a background thread, and a slow listener skips to the newest login.
   */
  public Registration onRenewed(Account account, Consumer<Login> listener) {
    return cache.subscribe(account, listener);
  }

  /**
   * Forgets the account's logins, here and in the store. The server is not told, and another
   * running process uses its own copy until that is due for renewal.
   *
   * @return whether there was one
   */
  public boolean logout(Account account) {
    return cache.forget(account);
  }

  /**
   * Every login that the store has for this tenant, newest first, whichever adapter or process made
   * it. Those of {@code per-session} sharing are never stored.
   */
  public List<LoginSummary> logins() {
    return cache.list();
  }

  /**
   * Forgets one of {@link #logins()}, as {@link #logout} does. A remembered login is given to no
   * new session in any process. Sessions that are open stay logged in, and a renewal that is under
   * way may store an env's login again.
   *
   * @return whether there was one
   */
  public boolean forget(String id) {
    return cache.forget(id);
  }

  /**
   * An OkHttp interceptor that adds the account's bearer to calls to {@link Env#origins()}, unless
   * they have an {@code Authorization} header. Add it with {@code addInterceptor}.
   *
   * <p>After a 401, a token that the adapter's verify does not vouch for is renewed, and the call
   * is repeated once. A failure to log in is an {@code IOException}, caused by the {@link
   * UsherException}.
   */
  public Interceptor interceptor(Account account) {
    return new BearerInterceptor(account.env(), () -> login(account), this::reportRefused);
  }

  /**
   * Waits, for as long as the timeout, for logins and refreshes under way. The store stays open.
   */
  @Override
  public void close() {
    cache.close(timeout);
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }

  /** Collects a manager's settings. */
  public static final class Builder {
    private static final Duration LONGEST = Duration.ofDays(7);

    private final List<FrontendAdapter> adapters = new ArrayList<>();
    private final List<UsherListener> listeners = new ArrayList<>();
    private @Nullable Store store;
    private String tenant = Store.DEFAULT_TENANT;
    private Duration timeout = Duration.ofSeconds(20);
    private Duration coolDown = Duration.ofMinutes(10);
    private Clock clock = Clock.systemUTC();

    private Builder() {}

    /** Adds an adapter, so that its envs can be found by name. */
    public Builder adapter(FrontendAdapter adapter) {
      if (adapters.stream().anyMatch(other -> other.name().equals(adapter.name()))) {
        throw invalid("Two adapters are named " + adapter.name() + ". Rename one.");
      }
      adapters.add(adapter);
      return this;
    }

    /** Sets the store. The default is {@link Store#standard()}. */
    public Builder store(Store store) {
      this.store = store;
      return this;
    }

    /** Sets the tenant. Tenants share no login, lock or cool-down. */
    public Builder tenant(String tenant) {
      if (tenant.isBlank()) {
        throw invalid("A tenant needs a name.");
      }
      this.tenant = tenant;
      return this;
    }

    /** Adds a listener for logins and refreshes. */
    public Builder listener(UsherListener listener) {
      listeners.add(listener);
      return this;
    }

    /** Sets how long one request may take, its whole answer included. The default is 20 seconds. */
    public Builder requestTimeout(Duration timeout) {
      this.timeout = checked("request timeout", timeout, Duration.ofMillis(1));
      return this;
    }

    /** Sets how long refused credentials are held back. The default is 10 minutes. */
    public Builder coolDown(Duration coolDown) {
      this.coolDown = checked("cool-down", coolDown, Duration.ZERO);
      return this;
    }

    private static Duration checked(String what, Duration value, Duration least) {
      if (value.compareTo(least) < 0 || value.compareTo(LONGEST) > 0) {
        throw invalid("The %s must be from %d ms to 7 days.".formatted(what, least.toMillis()));
      }
      return value;
    }

    /** Sets the clock that expiry is judged by, for tests. Cool-downs and TOTP use the store's. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /**
     * The manager.
     *
     * @throws UsherException as {@link Store.Builder#open()} does, if no store was set
     */
    public TokenManager build() {
      return new TokenManager(this);
    }
  }
}
