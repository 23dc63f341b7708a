package dev.usher.session;

import static dev.usher.session.SessionOptions.require;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.UsherException;
import dev.usher.event.UsherListener;
import dev.usher.event.internal.Events;
import dev.usher.handoff.HandoffClient;
import dev.usher.internal.Library;
import dev.usher.internal.Threads;
import dev.usher.session.internal.Attachment;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.driver.launch.BrowserHost;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.launch.Driver;
import dev.usher.session.internal.lifecycle.AheadPool;
import dev.usher.session.internal.lifecycle.AheadPools;
import dev.usher.session.internal.lifecycle.Housekeeping;
import dev.usher.session.internal.lifecycle.ManagedSession;
import dev.usher.session.internal.lifecycle.ManagerScope;
import dev.usher.session.internal.lifecycle.OwnTokens;
import dev.usher.session.internal.lifecycle.Parking;
import dev.usher.session.internal.lifecycle.SessionAdmission;
import dev.usher.session.internal.lifecycle.SessionDirectory;
import dev.usher.session.internal.lifecycle.SessionRegistry;
import dev.usher.session.internal.login.LoggedInOpen;
import dev.usher.session.internal.login.PasskeyAdding;
import dev.usher.session.internal.login.People;
import dev.usher.session.internal.record.RawTraces;
import dev.usher.session.internal.supply.BrowserSupply;
import dev.usher.session.internal.supply.WarmPool;
import dev.usher.share.ShareClient;
import dev.usher.store.Store;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.StartUrl;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens isolated sessions in one shared browser, already logged in.
 *
 * <pre>{@code
 * try (SessionManager sessions = SessionManager.builder().tokens(tokens).build();
 *     Session alice = sessions.open(shop.env("staging").user("alice"), "/orders")) {
 *   assertThat(alice.page().locator("h1")).hasText("Orders");
 * }
 * }</pre>
 *
 * <p>Thread-safe, and no session waits for another. The browser starts with the first session, and
 * again if it has died. Every {@code open} may fail with {@code limit_reached}, {@code conflict}
 * for an id in use, {@code browser_unavailable} or {@code unreachable}, and then leaves nothing
 * behind.
 */
public final class SessionManager implements AutoCloseable {
  private static final Duration DEFAULT_AGE_AHEAD = Duration.ofMinutes(2);
  private static final Duration DEFAULT_IDLE_TIMEOUT = Duration.ofMinutes(30);

  static {
    SessionAccess.install(new SessionApiAccess());
  }

  private final People people;
  private final Driver driver = new Driver();
  private final @Nullable Logins logins;
  private final OwnTokens ownTokens;
  private final ManagerScope shared;
  private final SessionAdmission admission;
  private final SessionDirectory directory;
  private final Housekeeping housekeeping;

  private SessionManager(Builder from) {
    logins = from.tokens == null ? null : Logins.of(from.tokens);
    people = People.of(from.people, from.sharing);
    // Its threads end when idle. It is never shut down, so a late task is never refused.
    Executor workers = Executors.newCachedThreadPool(Threads.named("session"));
    SessionRegistry registry = new SessionRegistry(from.limit);
    // In a headed browser a warm context is a stray window, and a person at work looks idle.
    int warm = Optional.ofNullable(from.warmPool).orElse(from.headed ? 0 : 1);
    Duration idleTimeout =
        Optional.ofNullable(from.idleTimeout)
            .orElse(from.headed ? Duration.ZERO : DEFAULT_IDLE_TIMEOUT);
    String tenant =
        Objects.requireNonNullElse(
            from.tenant, logins == null ? Store.DEFAULT_TENANT : logins.tenant());
    require(
        logins == null || logins.tenant().equals(tenant),
        "The SessionManager and its TokenManager name different tenants. Give both the same one.");
    require(
        Stream.concat(
                Stream.ofNullable(from.sharing),
                Stream.ofNullable(from.people).flatMap(handoffs -> handoffs.sharing().stream()))
            .allMatch(shares -> shares.tenant().equals(tenant)),
        "The SessionManager and its ShareClient name different tenants. Give both the same one.");
    require(
        from.parkAfter == null || idleTimeout.isZero() || from.parkAfter.compareTo(idleTimeout) < 0,
        "An idle session would be closed before it is parked. Set parkAfter below idleTimeout.");
    BrowserSource local = BrowserSource.local(!from.headed, from.executable, from.launchArguments);
    BrowserSupply browsers =
        from.browsers.supply(new BrowserSupply.Means(driver, local, warm, workers, from.clock));
    ownTokens = new OwnTokens(tenant, from.listeners);
    shared =
        new ManagerScope(
            () -> Objects.requireNonNullElseGet(logins, ownTokens::logins),
            tenant,
            from.clock,
            workers,
            browsers,
            registry,
            new AheadPools(),
            from.parkAfter != null,
            new RawTraces(),
            new Events(from.listeners));
    admission = new SessionAdmission(shared, people.handoffs());
    Parking parking = parking(from, shared, this::resume);
    directory = new SessionDirectory(shared, parking);
    housekeeping = new Housekeeping(registry, shared.ahead(), parking, idleTimeout, workers);
    if (from.warmPool != null) {
      browsers.refill(Device.DEFAULT);
    }
  }

  private static @Nullable Parking parking(
      Builder from, ManagerScope shared, Parking.Opener opener) {
    return from.parkAfter == null
        ? null
        : new Parking(
            new Parking.Times(from.parkAfter, from.keepParkedFor), shared, from.tokens, opener);
  }

  /** Starts building a manager. */
  public static Builder builder() {
    Library.require(Library.JACKSON, Library.JACKSON_CORE, Library.OKHTTP, Library.GSON);
    return new Builder();
  }

  /** Opens the account's app, as {@link #open(Account, String, SessionOptions)} does. */
  public Session open(Account account) {
    return open(account, "");
  }

  /** Opens a page of the account's app, as {@link #open(Account, String, SessionOptions)} does. */
  public Session open(Account account, String path) {
    return open(account, path, SessionOptions.defaults());
  }

  /**
   * Opens a page of the account's app, and returns once it shows as logged in. The login is cached,
   * refreshed, new (by HTTP or through the app's form) or, given a {@link Builder#handoffs
   * HandoffClient}, a person's; in that case this blocks until they have answered. If the page
   * shows as logged out, it logs in once more.
   *
   * @param path what follows the env's app URL, such as {@code /orders?page=2}; or a whole URL on
   *     one of the env's origins
   * @throws UsherException {@code not_logged_in} if the page still does not show as logged in, any
   *     code of {@link TokenManager#login}, or {@code declined} or {@code timed_out} from a person
   */
  public Session open(Account account, String path, SessionOptions options) {
    return open(account, path, options, people);
  }

  Session open(Account account, String path, SessionOptions options, People toAsk) {
    AheadPool.Start start = start(account, path, options);
    Optional<ManagedSession> loaded =
        shared.ahead().take(start, () -> housekeeping.catchUpOn(account));
    String owner = options.settings.owner();
    Session opened =
        loaded.isPresent()
            ? open(loaded.get(), session -> session.handTo(owner))
            : open(
                new ManagedSession(start.settings().ownedBy(owner), account, null, shared),
                session -> logIn(session, account, start.url(), toAsk));
    shared.ahead().opened(start);
    return opened;
  }

  private static AheadPool.Start start(Account account, String path, SessionOptions options) {
    return new AheadPool.Start(
        account,
        StartUrl.of(account.env(), path),
        options.settings.on(options.settings.device().in(account.env())));
  }

  /** Opens sessions ahead with these options, and replaces each after two minutes. */
  public OpenedAhead openAhead(Account account, String path, SessionOptions options, int count) {
    return openAhead(account, path, options, count, DEFAULT_AGE_AHEAD);
  }

  /**
   * Keeps sessions logged in and loaded, so that an {@code open} with the same account, path and
   * options, whatever its owner, returns at once. It does not block, and never asks a person. A
   * second call for the same page changes nothing, and returns the same object.
   *
   * <p>A waiting page is replaced when one of this manager's sessions writes to the app. It does
   * not show what anything else has changed since it loaded, which is at most {@code maxAge} ago.
   *
   * @param count from 1 to 20. They do not count towards {@link Builder#maxSessions} while they
   *     wait
   * @throws UsherException {@code invalid_argument} if the options have an id or a trace file
   */
  public OpenedAhead openAhead(
      Account account, String path, SessionOptions options, int count, Duration maxAge) {
    AheadPool.Start start = start(account, path, options);
    return shared
        .ahead()
        .add(
            start,
            new AheadPool.Limits(count, maxAge, housekeeping.idleTimeout()),
            shared,
            session -> logIn(session, account, start.url(), People.NOBODY));
  }

  /** Opens a URL with no login, and returns once it has loaded. */
  public Session open(URI url) {
    return open(url, SessionOptions.defaults());
  }

  /**
   * Opens a URL with no login, and returns once it has loaded.
   *
   * @throws UsherException {@code invalid_argument} if it is not an http or https URL
   */
  public Session open(URI url, SessionOptions options) {
    String checked = StartUrl.of(url);
    return open(
        new ManagedSession(options.settings, null, null, shared),
        session -> {
          session.start(options.settings.device(), options.settings.state());
          session.navigate(checked, WaitUntilState.LOAD);
        });
  }

  /** Opens a blank tab with no login. */
  public Session open() {
    return open(SessionOptions.defaults());
  }

  /** Opens a blank tab with no login. */
  public Session open(SessionOptions options) {
    return open(
        new ManagedSession(options.settings, null, null, shared),
        session -> session.start(options.settings.device(), options.settings.state()));
  }

  Session openRemembered(Account site, URI url, SessionOptions options) {
    String checked = StartUrl.of(url);
    return open(
        new ManagedSession(options.settings, null, null, shared),
        session -> logIn(session, site, checked, People.NOBODY));
  }

  /** The session only lends its settings: the logins have contexts of their own. */
  boolean addPasskey(Account account, String page, List<String> presses) {
    String url =
        page.contains("://") ? StartUrl.of(URI.create(page)) : StartUrl.of(account.env(), page);
    SessionSettings settings = SessionOptions.defaults().settings;
    ManagedSession session =
        new ManagedSession(settings.on(settings.device().in(account.env())), account, null, shared);
    shared.registry().add(session);
    try {
      return new PasskeyAdding(session, account).run(url, presses);
    } finally {
      session.close();
    }
  }

  private void logIn(ManagedSession session, Account account, String url, People toAsk) {
    startBrowserMeanwhile();
    housekeeping.auditSessionsOf(account);
    new LoggedInOpen(session, account, url, toAsk).run();
  }

  Session attach(Attachment attachment, SessionSettings options) {
    return open(
        new ManagedSession(options, null, attachment, shared),
        session -> {
          BrowserHost theirs = driver.host(attachment.source());
          Futures.ignore(session.ended().thenRun(theirs::close));
          session.enter(SessionContext.attach(theirs, attachment.onLink()), options.state());
        });
  }

  private Session open(ManagedSession session, Consumer<ManagedSession> steps) {
    directory.requireUnused(session.options().id());
    admission.admit(session, steps);
    return directory.handle(session);
  }

  private void resume(
      ManagedSession session, @Nullable Account login, Consumer<ManagedSession> steps) {
    Optional.ofNullable(login).ifPresent(housekeeping::auditSessionsOf);
    admission.admit(session, steps);
  }

  /** A failure here is left for the open itself to meet and report. */
  private void startBrowserMeanwhile() {
    Futures.ignore(CompletableFuture.runAsync(shared.browsers()::start, shared.workers()));
  }

  /**
   * The session with this id. A parked one comes back when it is first used.
   *
   * @throws UsherException {@code not_found} if there is none
   */
  public Session session(String id) {
    return directory.find(id);
  }

  /** The open sessions, oldest first, and then any that the tenant has parked. */
  public List<Session> sessions() {
    return directory.list(Optional.empty());
  }

  /** One owner's sessions, in the same order. */
  public List<Session> sessions(String owner) {
    return directory.list(Optional.of(owner));
  }

  /**
   * Parks a session now, as {@link Builder#parkAfter} does once it is idle. Parking twice is
   * harmless.
   *
   * @throws UsherException {@code conflict}, with the reason, if it must stay live; {@code
   *     human_has_control}; {@code not_found}; or {@code invalid_config} if parking is off
   */
  public void park(String id) {
    directory.park(id);
  }

  /**
   * Closes one owner's sessions, including those that are parked, that are still opening or that a
   * person has.
   *
   * @return how many there were
   */
  public int closeOwnedBy(String owner) {
    return directory.closeOwnedBy(owner);
  }

  void parkOrClose(String owner) {
    directory.parkOrClose(directory.ownedBy(owner));
  }

  /**
   * Closes every session, or parks it if parking is on and it can be parked, and stops the browser.
   * The token manager and the handoff client stay open. Closing twice is harmless.
   */
  @Override
  public void close() {
    housekeeping.close();
    shared.ahead().close();
    try (ownTokens;
        driver) {
      directory.parkOrClose(shared.registry().close());
    } finally {
      shared.browsers().close();
    }
  }

  People people() {
    return people;
  }

  Optional<Logins> logins() {
    return Optional.ofNullable(logins);
  }

  Housekeeping housekeeping() {
    return housekeeping;
  }

  WarmPool pool() {
    return (WarmPool) shared.browsers();
  }

  /** Collects a manager's settings. A wrong value fails with {@code invalid_config}. */
  public static final class Builder {
    private final List<UsherListener> listeners = new ArrayList<>();
    private @Nullable TokenManager tokens;
    private @Nullable HandoffClient people;
    private @Nullable ShareClient sharing;
    private @Nullable String tenant;
    private Browsers browsers = Browsers.local();
    private boolean headed;
    private @Nullable Path executable;
    private List<String> launchArguments = List.of();
    private int limit = 100;
    private @Nullable Duration idleTimeout;
    private @Nullable Integer warmPool;
    private @Nullable Duration parkAfter;
    private Duration keepParkedFor = Duration.ofHours(24);
    private Clock clock = Clock.systemUTC();

    private Builder() {}

    /** Sets where logins come from. The default is a manager of its own, on the standard store. */
    public Builder tokens(TokenManager tokens) {
      this.tokens = tokens;
      return this;
    }

    /**
     * Lets {@code open} ask a person when only a person can log in, which needs a notifier or the
     * owner's page. Each session is also {@linkplain HandoffClient#announce announced}.
     */
    public Builder handoffs(HandoffClient people) {
      this.people = people;
      return this;
    }

    /**
     * Lets {@code open} ask a person to log in on their own Chrome and share the result. While a
     * browser is paired, this is used in place of a takeover. The default is the handoff client's.
     */
    public Builder sharing(ShareClient sharing) {
      this.sharing = sharing;
      return this;
    }

    /** Sets the tenant; by default the token manager's. Only its handoff clients are let in. */
    public Builder tenant(String tenant) {
      require(!tenant.isBlank(), "A tenant's name must not be blank.");
      this.tenant = tenant;
      return this;
    }

    /** Adds a listener for the opening and closing of sessions. */
    public Builder listener(UsherListener listener) {
      listeners.add(listener);
      return this;
    }

    /**
     * Sets where browsers come from. The default is one on this machine. {@link #headed} and {@link
     * #executable} do not reach a remote one.
     */
    public Builder browsers(Browsers browsers) {
      this.browsers = browsers;
      return this;
    }

    /** Shows the browser's windows. By default it is headless. */
    public Builder headed(boolean headed) {
      this.headed = headed;
      return this;
    }

    /** Sets the Chrome or Chromium to run. The default is {@code USHER_BROWSER}, or one found. */
    public Builder executable(Path executable) {
      this.executable = executable;
      return this;
    }

    /**
     * Adds switches to the command line of a browser on this machine, such as {@code --lang=de}.
     * Every user of the machine can read them there.
     */
    public Builder launchArguments(List<String> arguments) {
      require(
          arguments.stream().allMatch(argument -> argument.startsWith("-")),
          "Each launch argument is one switch, such as --lang=de.");
      launchArguments = List.copyOf(arguments);
      return this;
    }

    /** Sets how many sessions may be open or opening at once. The default is 100. */
    public Builder maxSessions(int sessions) {
      require(sessions > 0, "The session limit must be at least 1.");
      this.limit = sessions;
      return this;
    }

    /**
     * Sets how long a session may go unused before it is closed; zero means never. The default is
     * 30 minutes, or never when headed. A session is in use while a person has it.
     */
    public Builder idleTimeout(Duration timeout) {
      require(!timeout.isNegative(), "The idle timeout must not be negative.");
      this.idleTimeout = timeout;
      return this;
    }

    /**
     * Parks each session that has gone unused for this long: its state and URLs go to the store,
     * encrypted, and its browser context is freed. Its next use brings it back and loads its tabs
     * again, in this manager or in another that parks in the same store. A {@code Page} that was
     * kept then fails with {@code session_closed}, and routes and listeners are gone.
     *
     * <p>A session stays live while a person has it or is asked to take it, and while it has
     * unsaved input or a download. A parked one does not count towards {@link #maxSessions}.
     */
    public Builder parkAfter(Duration idle) {
      require(idle.toMillis() > 0, "A session must be idle for some time before it is parked.");
      parkAfter = idle;
      return this;
    }

    /** Sets how long a parked session can be brought back. The default is 24 hours. */
    public Builder keepParkedFor(Duration lifetime) {
      require(
          lifetime.compareTo(Duration.ofDays(365)) <= 0 && lifetime.toMillis() > 0,
          "A parked session can be kept for some time, and for up to 365 days.");
      keepParkedFor = lifetime;
      return this;
    }

    /**
     * Keeps this many unused contexts ready, and starts the browser at once to make them. By
     * default a headless manager keeps one, from its first session on.
     */
    public Builder warmPool(int contexts) {
      require(contexts >= 0, "The warm pool's size must not be negative.");
      this.warmPool = contexts;
      return this;
    }

    /** Sets the clock for idle time and log entries. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /** The manager. */
    public SessionManager build() {
      return new SessionManager(this);
    }
  }
}
