package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Digests;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import dev.usher.token.internal.credential.CoolDowns;
import dev.usher.token.internal.flow.Outage;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * Lets one thread of one process at a time work on an account, and tells the rest how it failed.
 */
final class AccountLocks {
  private static final Statements SQL = Statements.load(AccountLocks.class, "failures.sql");

  /** Marks the id of a failure that was an {@link Outage}. */
  private static final String OUTAGE = "outage-";

  /** Room for a password prompt, or a queue of logins that each wait for a TOTP step. */
  private static final Duration SERVER_WAIT = Duration.ofMinutes(15);

  private static final Duration BEAT = Duration.ofSeconds(3);
  private static final Duration PERSON_WAIT = Duration.ofHours(24);
  private static final Duration FAILURE_KEPT = Duration.ofDays(2);

  /**
   * The failures that a waiter would only repeat. A missing variable is one process's own, and a
   * refused password is left to {@link CoolDowns}, since a waiter may have another.
   */
  private static final Set<ErrorCode> SHARED =
      EnumSet.of(
          ErrorCode.UNREACHABLE,
          ErrorCode.UNEXPECTED_RESPONSE,
          ErrorCode.HUMAN_REQUIRED,
          ErrorCode.NOT_LOGGED_IN,
          ErrorCode.DECLINED,
          ErrorCode.TIMED_OUT);

  private record Failure(String id, ErrorCode code, String message) {}

  /** The holder's view of its turn. */
  final class Turn {
    private final String key;
    private final Optional<Failure> beforeWaiting;
    private final WatchedLocks.Held lock;
    private boolean inherited;

    private Turn(String key, Optional<Failure> beforeWaiting, WatchedLocks.Held lock) {
      this.key = key;
      this.beforeWaiting = beforeWaiting;
      this.lock = lock;
    }

    /** False if the lock was lost, and another has had a turn since. */
    boolean isLatest(Transaction tx) {
      return lock.isLatest(tx);
    }

    /** Fails as an earlier holder did, if one failed while this one was waiting. */
    void shareEarlierFailure() {
      Optional<Failure> last = lastFailure(key);
      if (last.isPresent() && !last.equals(beforeWaiting)) {
        inherited = true;
        Failure failure = last.get();
        throw failure.id().startsWith(OUTAGE)
            ? new Outage(failure.code(), failure.message())
            : new UsherException(failure.code(), failure.message());
      }
    }
  }

  private final Database database;
  private final String tenant;
  private final WatchedLocks locks;

  AccountLocks(Database database, String tenant) {
    this.database = database;
    this.tenant = tenant;
    locks = new WatchedLocks(database, BEAT);
  }

  /** One turn for the account as its server sees it, whatever the adapter or the proxy. */
  <T> T atServer(Caller caller, Function<Turn, T> work) {
    return take("login", caller.serverKey(), caller, SERVER_WAIT, work);
  }

  <T> T withPerson(Caller caller, Function<Turn, T> work) {
    return take("person", caller.key().login(), caller, PERSON_WAIT, work);
  }

  private <T> T take(
      String kind, String lockKey, Caller caller, Duration wait, Function<Turn, T> work) {
    // Where a caller with no browser fails, one that can fill in a form may not.
    String means = kind.equals("login") && caller.canFillForms() ? "/form" : "";
    String key = kind + "/" + caller.key().login() + means;
    Optional<Failure> beforeWaiting = lastFailure(key);
    String name = kind + "/" + Digests.of(tenant, lockKey);
    try (WatchedLocks.Held lock = locks.take(name, wait, "logging in as " + caller.account())) {
      Turn turn = new Turn(key, beforeWaiting, lock);
      try {
        return work.apply(turn);
      } catch (UsherException e) {
        if (SHARED.contains(e.code()) && !turn.inherited) {
          publish(turn.key, e);
        }
        throw e;
      }
    }
  }

  private Optional<Failure> lastFailure(String key) {
    return database.read(
        tx ->
            tx.one(
                SQL.get("find-failure"),
                row ->
                    new Failure(
                        row.text("id"), ErrorCode.valueOf(row.text("code")), row.text("message")),
                tenant,
                key));
  }

  private void publish(String key, UsherException failure) {
    String id = (failure instanceof Outage ? OUTAGE : "") + UUID.randomUUID();
    String code = failure.code().name();
    String message = String.valueOf(failure.getMessage()).replace('\0', ' ');
    try {
      database.write(
          tx -> {
            tx.update(SQL.get("delete-old-failures"), tenant, tx.now().minus(FAILURE_KEPT));
            tx.update(SQL.get("put-failure"), tenant, key, id, code, message, tx.now());
          });
    } catch (UsherException unrecorded) {
      failure.addSuppressed(unrecorded);
    }
  }
}
