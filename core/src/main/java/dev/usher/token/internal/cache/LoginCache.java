package dev.usher.token.internal.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.event.internal.Events;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.LoginSummary;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.RememberedSite;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.credential.CoolDowns;
import dev.usher.token.internal.credential.CredentialReader;
import dev.usher.token.internal.credential.FactorSources;
import dev.usher.token.internal.credential.Totp;
import dev.usher.token.internal.credential.TotpSteps;
import dev.usher.token.internal.flow.AdapterFlows;
import dev.usher.token.internal.flow.HttpTransport;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.grant.GrantStorage;
import dev.usher.token.internal.grant.LoginKey;
import dev.usher.token.internal.grant.LoginTable;
import dev.usher.token.internal.mail.UsedMail;
import dev.usher.token.internal.network.NetworkRoute;
import dev.usher.token.internal.passkey.PasskeyTable;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A manager's logins, one for each account and proxy. */
public final class LoginCache implements Logins {
  /** An evicted login costs one read of the store. One that sessions hold goes on serving them. */
  private static final int MOST_LOGINS = 10_000;

  private record Entry(String accountKey, CachedLogin login) {}

  private final Cache<String, Entry> logins =
      Caffeine.newBuilder().maximumSize(MOST_LOGINS).build();
  private final TokenAccess access = TokenAccess.get();
  private final LoginThreads threads = new LoginThreads();
  private final Store store;
  private final String tenant;
  private final Clock clock;
  private final LoginTable table;
  private final TotpSteps totpSteps;
  private final PasskeyTable passkeys;
  private final CredentialReader credentials;
  private final AdapterFlows flows;
  private final AccountLocks locks;
  private final CoolDowns coolDowns;
  private final OutagePauses pauses;
  private final Ladder ladder;
  private final LoginAttempts attempts;
  private volatile boolean closed;

  public LoginCache(
      Store store,
      String tenant,
      Clock clock,
      Duration timeout,
      Duration coolDown,
      Events listeners) {
    this.store = store;
    this.tenant = tenant;
    this.clock = clock;
    Database database = Database.of(store);
    table = new LoginTable(database, tenant);
    totpSteps = new TotpSteps(database, tenant);
    passkeys = new PasskeyTable(database, tenant);
    credentials =
        new CredentialReader(
            totpSteps::unusedCode,
            new FactorSources(
                NetworkRoute::mailTrust, new UsedMail(database, tenant)::claim, passkeys));
    flows = new AdapterFlows(new HttpTransport(timeout), credentials, clock);
    locks = new AccountLocks(database, tenant);
    LoginEvents events = new LoginEvents(listeners, tenant, clock);
    coolDowns = new CoolDowns(database, tenant, coolDown);
    pauses = new OutagePauses(database, tenant);
    attempts = new LoginAttempts(credentials, coolDowns, events);
    ladder = new Ladder(flows, locks, pauses, attempts, events, clock);
  }

  /** The hot path: a map lookup, a look at the clock and a volatile read. */
  public Login login(Account account) {
    Entry entry = logins.getIfPresent(access.key(account));
    Login fresh = entry == null ? null : entry.login().fresh(account, clock.millis());
    if (fresh != null) {
      return fresh;
    }
    Caller caller = Caller.forApi(account);
    return cached(caller).get(caller);
  }

  private CachedLogin cached(Caller caller) {
    if (closed) {
      throw new UsherException(ErrorCode.CONFLICT, "This TokenManager is closed. Build a new one.");
    }
    LoginKey key = caller.key();
    Function<String, Entry> create =
        unused -> {
          Redactor redactor = credentials.redactorOf(caller.account()).child();
          return new Entry(
              key.account(), newLogin(caller, new GrantStorage.Stored(table, key), redactor));
        };
    return logins.get(key.login(), create).login();
  }

  private CachedLogin newLogin(Caller caller, GrantStorage storage, Redactor redactor) {
    return new CachedLogin(
        caller.account(), new StoredLogin(storage, flows, redactor), ladder, threads, clock);
  }

  /** The login to try after an API refused this one, which may be the same. */
  public Login afterRefusal(Login refused) {
    Caller caller = Caller.forApi(refused.account());
    CachedLogin cached = cached(caller);
    cached.rejections().refused(caller, access.grant(refused));
    return cached.get(caller);
  }

  /** Keeps an account's login renewed, and tells a listener of each new one. */
  public Registration subscribe(Account account, Consumer<Login> listener) {
    Caller caller = Caller.forApi(account);
    CachedLogin cached = cached(caller);
    LoginDelivery delivery = new LoginDelivery(threads, cached.redactor());
    Grant known = cached.current();
    Consumer<Grant> subscriber =
        grant -> {
          if (!grant.isSameAs(known) && caller.accepts(grant)) {
            delivery.offer(caller.login(grant, true));
          }
        };
    delivery.to(listener);
    cached.listen(subscriber);
    Future<?> upkeep = threads.repeat(() -> cached.keepUp(caller, null));
    return () -> {
      upkeep.cancel(false);
      cached.stopListening(subscriber);
      delivery.to(null);
    };
  }

  /** Waits its turn, so that a refresh under way cannot bring the login back. */
  @Override
  public boolean forget(Account account) {
    String key = access.key(account);
    return locks.atServer(
        Caller.forApi(account),
        turn -> {
          boolean found = table.deleteAll(key);
          logins
              .asMap()
              .values()
              .removeIf(entry -> entry.accountKey().equals(key) && release(entry.login()));
          return found;
        });
  }

  /** Forgets one row. No account is known, so this cannot wait for a refresh under way. */
  public boolean forget(String id) {
    boolean found = table.delete(id);
    logins.asMap().computeIfPresent(id, (key, entry) -> release(entry.login()) ? null : entry);
    return found;
  }

  public List<LoginSummary> list() {
    return newestFirst(table.list(clock.instant())).<LoginSummary>map(login -> login).toList();
  }

  @Override
  public List<RememberedSite> remembered(Optional<String> caller) {
    return newestFirst(table.remembered(caller, clock.instant()))
        .filter(ListedLogin::isRemembered)
        .map(ListedLogin::site)
        .toList();
  }

  private static Stream<ListedLogin> newestFirst(List<LoginTable.Listing> rows) {
    return rows.stream()
        .map(ListedLogin::new)
        .sorted(Comparator.comparing(ListedLogin::updatedAt).reversed());
  }

  /** Returns whether nobody holds it, so that it can go with the passwords that it knows. */
  private static boolean release(CachedLogin cached) {
    cached.clear();
    return !cached.isHeld();
  }

  public void close(Duration grace) {
    closed = true;
    logins.invalidateAll();
    threads.close(grace);
  }

  @Override
  public HeldLogin hold(Account account, Client client, List<Rung> rungs) {
    Caller caller = new Caller(account, client, true, rungs);
    return SessionHold.take(
        caller,
        cached(caller),
        redactor -> newLogin(caller, new GrantStorage.Private(), redactor),
        threads);
  }

  @Override
  public Login adopt(Account account, Client client, BrowserLogin login) {
    Caller caller = new Caller(account, client, true, List.of());
    return cached(caller).change((rungs, stored) -> rungs.adopt(caller, stored, login));
  }

  @Override
  public Login logInAfresh(Account account, Client client, List<Rung> own, boolean forced) {
    Caller caller = new Caller(account, client, !own.isEmpty(), own);
    return cached(caller).change((rungs, stored) -> rungs.afresh(caller, stored, forced));
  }

  @Override
  public void startOver(Account account) {
    forget(account);
    coolDowns.endAll(account);
    pauses.end(Caller.forApi(account));
  }

  @Override
  public Grant logInOnce(Account account, Client client, Rung rung) {
    Caller caller = new Caller(account, client, true, List.of(rung));
    return ladder.once(caller, cached(caller).redactor());
  }

  @Override
  public Login check(Account account, FlowObserver observer, boolean forced) {
    Caller caller = Caller.forApi(account);
    return cached(caller).change((rungs, stored) -> rungs.check(caller, stored, observer, forced));
  }

  @Override
  public boolean isNewBySteps(Login login) {
    return !login.cached() && attempts.isMadeBySteps(TokenAccess.get().grant(login));
  }

  @Override
  public void coolDown(Login login, ErrorCode code) {
    attempts.coolDown(login.account(), TokenAccess.get().grant(login), code);
  }

  @Override
  public Secret credential(Account account, String name, Origin destination) {
    return credentials.forAttempt(account).typeInto(destination, name);
  }

  @Override
  public Secret totp(String username, Secret seed) {
    return totpSteps.unusedCode(username, Totp.of(seed));
  }

  @Override
  public PasskeyTable passkeys() {
    return passkeys;
  }

  @Override
  public Store store() {
    return store;
  }

  @Override
  public String tenant() {
    return tenant;
  }

  @Override
  public Clock clock() {
    return clock;
  }
}
