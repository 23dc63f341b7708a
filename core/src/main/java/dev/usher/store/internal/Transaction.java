package dev.usher.store.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One open transaction. {@link Sql} lists the argument types. */
public final class Transaction {
  /** Carries a database failure out through the caller's lambda. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final SQLException failure;

    Failure(SQLException failure) {
      super(failure);
      this.failure = failure;
    }
  }

  private final Connection connection;
  private final Backend backend;
  private final Sealer sealer;
  private @Nullable Instant now;

  Transaction(Connection connection, Backend backend, Sealer sealer) {
    this.connection = connection;
    this.backend = backend;
    this.sealer = sealer;
  }

  /** The database's time, to the millisecond; the same throughout one transaction. */
  public Instant now() {
    if (now == null) {
      now = jdbc(backend::now);
    }
    return now;
  }

  /** Runs a statement and returns how many rows it changed. */
  public int update(Sql sql, @Nullable Object... arguments) {
    return jdbc(open -> sql.update(open, arguments));
  }

  public <T> List<T> list(Sql sql, Function<Row, T> reader, @Nullable Object... arguments) {
    return jdbc(open -> sql.query(open, reader, arguments));
  }

  /** The first row, if there is one. */
  public <T> Optional<T> one(Sql sql, Function<Row, T> reader, @Nullable Object... arguments) {
    return list(sql, reader, arguments).stream().findFirst();
  }

  /**
   * Encrypts the value of a row's {@code sealed} column, so that it opens in that row alone.
   *
   * @param primaryKey the row's whole primary key, in the order that the table declares it, which
   *     is how key rotation finds it again
   */
  public byte[] seal(byte[] plain, String table, Object... primaryKey) {
    return sealer.seal(this, plain, table, primaryKey);
  }

  /** Decrypts what {@link #seal} made, or fails with {@code store_unreadable}. */
  public byte[] unseal(byte[] sealed, String table, Object... primaryKey) {
    return sealer.unseal(this, sealed, table, primaryKey);
  }

  <T> T jdbc(Backend.Work<T> work) {
    try {
      return work.run(connection);
    } catch (SQLException e) {
      throw new Failure(e);
    }
  }
}
