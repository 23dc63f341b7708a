package dev.usher.store.internal;

import dev.usher.internal.Accessor;
import dev.usher.store.Store;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a {@link Store} is to the rest of Usher: transactions, encryption and locks that behave the
 * same on SQLite and PostgreSQL. A database failure is {@code store_unavailable} or {@code
 * store_unreadable}.
 */
public final class Database {
  static final Statements SQL = Statements.load(Database.class, "store.sql");

  private static final Duration SCHEMA_WAIT = Duration.ofMinutes(1);
  private static final Accessor<Function<Store, Database>> ACCESSOR = new Accessor<>(Store.class);

  private final Backend backend;
  private final Keyring keyring;
  private final Sealer sealer;

  private Database(Backend backend, Keyring keyring) {
    this.backend = backend;
    this.keyring = keyring;
    sealer = new Sealer(keyring, backend.toString());
  }

  /**
   * Called once, by {@link Store}, which so needs no public method that returns an internal type.
   */
  public static void reachThrough(Function<Store, Database> access) {
    ACCESSOR.set(access);
  }

  public static Database of(Store store) {
    return ACCESSOR.get().apply(store);
  }

  public static Database open(Backend backend, Keyring keyring) {
    Database database = new Database(backend, keyring);
    try (StoreLock unused = database.lock("schema", SCHEMA_WAIT)) {
      database.write(
          tx -> {
            backend.prepare(tx);
            Schema.bringUpToDate(tx, backend.toString());
            database.sealer.initialize(tx);
            database.sealer.provenKeyId(tx);
          });
      return database;
    } catch (RuntimeException e) {
      backend.close();
      throw e;
    }
  }

  /**
   * Runs work as if nothing else were using the database, and commits unless it throws. It may run
   * more than once, so it must have no other effect. It must not wait on anything, take a lock or
   * start another transaction.
   */
  public <T> T transaction(Function<Transaction, T> work) {
    return run(true, work);
  }

  /** A {@link #transaction} with no result. */
  public void write(Consumer<Transaction> work) {
    run(
        true,
        tx -> {
          work.accept(tx);
          return tx;
        });
  }

  /** A {@link #transaction} that changes nothing, and so holds up no other process. */
  public <T> T read(Function<Transaction, T> work) {
    return run(false, work);
  }

  private <T> T run(boolean writes, Function<Transaction, T> work) {
    try {
      return backend.transact(
          writes,
          connection -> {
            try {
              return work.apply(new Transaction(connection, backend, sealer));
            } catch (Transaction.Failure e) {
              throw e.failure;
            }
          });
    } catch (SQLException e) {
      throw backend.explain(e);
    }
  }

  /** The database's time. */
  public Instant now() {
    return read(Transaction::now);
  }

  /**
   * Takes a lock that excludes every other thread and process, or fails with {@code timed_out}. It
   * is not reentrant, and its name may be shown. On PostgreSQL a lost connection releases it.
   */
  public StoreLock lock(String name, Duration wait) {
    return backend.locks().acquire(name, wait);
  }

  /** A {@link #lock} if it comes free within the wait, which may be zero. */
  public Optional<StoreLock> tryLock(String name, Duration wait) {
    return backend.locks().tryAcquire(name, wait);
  }

  public void checkReady() {
    read(sealer::provenKeyId);
  }

  public void rotateKey() {
    try (StoreLock unused = lock("schema", SCHEMA_WAIT)) {
      checkReady();
      StoreKeys next = keyring.forRotation();
      write(
          tx -> {
            sealer.activate(tx, next);
            KeyRotation.resealAll(tx);
          });
    }
  }

  public void close() {
    backend.close();
  }

  @Override
  public String toString() {
    return backend.toString();
  }
}
