package dev.usher.store.internal;

import dev.usher.UsherException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;

/** What differs between SQLite and PostgreSQL. {@code toString} names the database. */
public abstract class Backend {
  /** Work on a connection. */
  interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  Backend() {}

  /** Runs the work as a serializable transaction, perhaps more than once. */
  abstract <T> T transact(boolean writes, Work<T> work) throws SQLException;

  abstract Instant now(Connection connection) throws SQLException;

  /** Creates the table that holds the schema's version, unless it exists. */
  void prepare(Transaction tx) {
    tx.update(Database.SQL.get("create-version"));
  }

  abstract Locks locks();

  abstract UsherException explain(SQLException failure);

  abstract void close();
}
