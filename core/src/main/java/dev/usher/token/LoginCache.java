package dev.usher.token;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import dev.usher.token.internal.Client;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.Person;
import dev.usher.token.internal.PersonLogin;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A manager's slots, one for each account and proxy. */
final class LoginCache extends Logins {
  /** An evicted slot costs one read of the store. One that sessions hold goes on serving them. */
  private static final int MOST_SLOTS = 10_000;

  private final Cache<String, Slot> slots = Caffeine.newBuilder().maximumSize(MOST_SLOTS).build();
  private final Machinery machinery;
  private final Store store;
  private final String tenant;
  private final LoginTable table;
  private final boolean systemClock;
  private volatile boolean closed;

  LoginCache(Machinery machinery, Store store, String tenant) {
    this.machinery = machinery;
    this.store = store;
    this.tenant = tenant;
    this.table = new LoginTable(Database.of(store), tenant);
    this.systemClock = machinery.clock().equals(Clock.systemUTC());
  }

  /** The hot path: a map lookup and two volatile reads. */
  Login login(Account account) {
    Slot slot = slots.getIfPresent(account.key());
    Login fresh = slot == null ? null : slot.fresh(account, now());
    if (fresh != null) {
      return fresh;
    }
    Caller caller = Caller.forApi(account);
    return slot(caller).get(caller);
  }

  private long now() {
    return systemClock ? CoarseClock.millis() : machinery.clock().millis();
  }

  private Slot slot(Caller caller) {
    if (closed) {
      throw new UsherException(ErrorCode.CONFLICT, "This TokenManager is closed. Build a new one.");
    }
    Account account = caller.account();
    return slots.get(
        caller.key(),
        unused ->
            new Slot(
                machinery,
                new Shelf.Stored(table, caller),
                account,
                machinery.redactorOf(account).child()));
  }

  Login force(Account account) {
    Caller caller = Caller.forApi(account);
    return slot(caller).change(caller, Ladder::force);
  }

  Login afterRejection(Login rejected) {
    Caller caller = Caller.forApi(rejected.account());
    return slot(caller).complaints().rejected(caller, rejected.grant());
  }

  /** Waits its turn, so that a refresh under way cannot bring the login back. */
  boolean forget(Account account) {
    return machinery
        .turns()
        .atServer(
            Caller.forApi(account),
            turn -> {
              boolean found = table.deleteAll(account);
              slots.asMap().values().stream()
                  .filter(slot -> slot.belongsTo(account))
                  .forEach(Slot::clear);
              return found;
            });
  }

  void close(Duration grace) {
    closed = true;
    slots.invalidateAll();
    machinery.workers().close(grace);
  }

  @Override
  public HeldLogin hold(Account account, Client client, @Nullable Person person) {
    Caller caller = new Caller(account, client, true);
    return Hold.take(machinery, caller, slot(caller), person);
  }

  @Override
  public Login adopt(Account account, Client client, PersonLogin login) {
    Caller caller = new Caller(account, client, true);
    return slot(caller).change(caller, ladder -> ladder.adopt(login));
  }

  @Override
  public Login check(Account account, FlowObserver observer, boolean forced) {
    Caller caller = Caller.forApi(account);
    return slot(caller).change(caller, ladder -> ladder.check(observer, forced));
  }

  @Override
  public Secret credential(Account account, String name, Origin destination) {
    Credentials.requireSafe(account, destination);
    Credentials credentials = machinery.credentialsOf(account);
    return name.equals(UserSpec.TOTP) ? credentials.code() : credentials.use(name);
  }

  @Override
  public Secret totp(String username, Secret seed) {
    return machinery.totpSteps().unusedCode(username, Totp.of(seed));
  }

  @Override
  public Store store() {
    return store;
  }

  @Override
  public String tenant() {
    return tenant;
  }
}
