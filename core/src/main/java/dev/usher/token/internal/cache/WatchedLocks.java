package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.ThisProcess;
import dev.usher.internal.Threads;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.StoreLock;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The store's locks, for work that may take minutes. A holder records who it is and beats while it
 * runs, so a waiter can name it, and can tell one that is slow from one that has been stopped.
 */
final class WatchedLocks {
  private static final Logger LOG = LoggerFactory.getLogger(WatchedLocks.class);
  private static final Statements SQL = Statements.load(WatchedLocks.class, "turns.sql");

  /** Counted, not timed, so that a laptop's sleep is one missed beat. */
  private static final int MISSED_BEATS = 10;

  private static final ScheduledThreadPoolExecutor BEATS =
      new ScheduledThreadPoolExecutor(2, Threads.named("lock-beat"));

  static {
    BEATS.setRemoveOnCancelPolicy(true);
    BEATS.setKeepAliveTime(1, TimeUnit.SECONDS);
    BEATS.allowCoreThreadTimeOut(true);
  }

  private record Holder(String id, String name, long beats) {}

  /** A lock that this thread has taken. */
  final class Held implements AutoCloseable {
    private final String name;
    private final String id = UUID.randomUUID().toString();
    private final StoreLock lock;
    private final Future<?> beating;

    private Held(String name, StoreLock lock) {
      this.name = name;
      this.lock = lock;
      database.write(tx -> tx.update(SQL.get("begin-turn"), name, id, ThisProcess.NAME));
      beating =
          BEATS.scheduleWithFixedDelay(
              () -> record("beat"), beat.toMillis(), beat.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** False once another has had the lock, as it can on PostgreSQL when a connection is lost. */
    boolean isLatest(Transaction tx) {
      return holderOf(tx, name).filter(holder -> holder.id().equals(id)).isPresent();
    }

    private void record(String statement) {
      try {
        database.write(tx -> tx.update(SQL.get(statement), name, id));
      } catch (UsherException e) {
        LOG.debug("The store did not take a lock's {}", statement, e);
      }
    }

    @Override
    public void close() {
      try (lock) {
        beating.cancel(false);
        record("end-turn");
      }
    }
  }

  private final Database database;
  private final Duration beat;

  WatchedLocks(Database database, Duration beat) {
    this.database = database;
    this.beat = beat;
  }

  /**
   * Takes a lock, or fails with {@code timed_out} at the limit or once its holder falls silent.
   *
   * @param work what a holder does, such as "logging in as alice"
   */
  Held take(String name, Duration limit, String work) {
    StoreLock lock = await(name, limit, work);
    try {
      return new Held(name, lock);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private StoreLock await(String name, Duration limit, String work) {
    Optional<Holder> last = Optional.empty();
    String who = "another process";
    int missed = 0;
    for (long beats = 0; beats < limit.dividedBy(beat); beats++) {
      Optional<StoreLock> lock = database.tryLock(name, beat);
      if (lock.isPresent()) {
        return lock.get();
      }
      Optional<Holder> now = database.read(tx -> holderOf(tx, name));
      missed = now.equals(last) ? missed + 1 : 0;
      last = now;
      who = now.map(Holder::name).orElse(who);
      if (missed == MISSED_BEATS) {
        throw new UsherException(
            ErrorCode.TIMED_OUT,
            "Gave up waiting for %s, which was %s and has shown no sign of life for %d s. Resume it or end it, and try again."
                .formatted(who, work, beat.multipliedBy(MISSED_BEATS).toSeconds()));
      }
      if (beats == 0 && !who.equals(ThisProcess.NAME)) {
        LOG.warn("Waiting for {}, which is {}.", who, work);
      }
    }
    throw new UsherException(
        ErrorCode.TIMED_OUT,
        "Waited %d minutes for %s, which is %s. See whether it is stuck at a prompt."
            .formatted(limit.toMinutes(), who, work));
  }

  private static Optional<Holder> holderOf(Transaction tx, String name) {
    return tx.one(
        SQL.get("find-turn"),
        row -> new Holder(row.text("id"), row.text("holder"), row.number("beats")),
        name);
  }
}
