package dev.usher.store.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Locks as PostgreSQL advisory locks. All share one connection, borrowed while any is held, so
 * holders cannot use up the pool that their own transactions need. The server releases them when
 * that connection ends.
 */
final class AdvisoryLocks extends Locks {
  private static final Logger log = LoggerFactory.getLogger(AdvisoryLocks.class);

  private final DataSource pool;
  private final Function<SQLException, RuntimeException> explain;
  private final Set<String> held = new HashSet<>();
  private @Nullable Connection connection;

  AdvisoryLocks(DataSource pool, Function<SQLException, RuntimeException> explain) {
    this.pool = pool;
    this.explain = explain;
  }

  @Override
  Object turnKey(String name) {
    return List.of(this, name);
  }

  @Override
  synchronized Optional<Runnable> tryOnce(String name) {
    // A connection kept from before a restart fails once; a new one then tells the truth.
    boolean kept = connection != null;
    try {
      if (!run("postgres-try-lock", name)) {
        return Optional.empty();
      }
      held.add(name);
      return Optional.of(() -> unlock(name));
    } catch (SQLException e) {
      releaseAll();
      if (!kept) {
        throw explain.apply(e);
      }
    } finally {
      returnConnectionIfIdle();
    }
    return tryOnce(name);
  }

  private synchronized void unlock(String name) {
    try {
      if (held.remove(name)) {
        run("postgres-unlock", name);
      }
    } catch (SQLException e) {
      log.debug("A lock could not be released alone", e);
      releaseAll();
    } finally {
      returnConnectionIfIdle();
    }
  }

  /**
   * After a failure it is not known what the connection holds, and the pool must get it back with
   * nothing.
   */
  private void releaseAll() {
    held.clear();
    if (connection != null) {
      try {
        Database.SQL.get("postgres-unlock-all").query(connection, row -> true);
      } catch (SQLException e) {
        try {
          connection.abort(Runnable::run);
        } catch (SQLException gone) {
          log.debug("The connection is gone, and its locks with it", gone);
        }
      }
    }
  }

  @Override
  Optional<String> holder(String name) {
    try (Connection asking = pool.getConnection()) {
      return Database.SQL
          .get("postgres-lock-holder")
          .query(asking, row -> row.text("holder"), name)
          .stream()
          .findFirst();
    } catch (SQLException e) {
      return Optional.empty();
    }
  }

  private boolean run(String statement, String name) throws SQLException {
    if (connection == null) {
      connection = pool.getConnection();
      connection.setAutoCommit(true);
    }
    return Database.SQL.get(statement).query(connection, row -> row.flag("held"), name).get(0);
  }

  private void returnConnectionIfIdle() {
    if (connection != null && held.isEmpty()) {
      try {
        connection.close();
      } catch (SQLException e) {
        log.debug("Could not return the lock connection", e);
      }
      connection = null;
    }
  }
}
