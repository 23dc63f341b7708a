package dev.usher.store.internal;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Retries;
import dev.usher.internal.Threads;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import javax.sql.DataSource;

/**
 * PostgreSQL through a pool. Nothing is kept between calls, so it recovers when the server does.
 */
public final class PostgresBackend extends Backend {
  private static final Set<String> LOST_A_RACE = Set.of("40001", "40P01");
  private static final String NOT_ALLOWED = "42501";
  private static final int MAX_ATTEMPTS = 50;
  private static final Duration CONNECT_WAIT = Duration.ofSeconds(5);

  private final DataSource pool;
  private final String name;
  private final Runnable closePool;
  private final Locks locks;

  private PostgresBackend(DataSource pool, String name, Runnable closePool) {
    this.pool = pool;
    this.name = name;
    this.closePool = closePool;
    locks = new AdvisoryLocks(pool, failure -> explain(name, failure));
  }

  public static Backend on(DataSource pool) {
    return new PostgresBackend(pool, "on the host's DataSource", () -> {});
  }

  public static Backend at(String jdbcUrl) {
    // The query holds the password. The driver and the pool log URLs, so they never see it there.
    String[] parts = jdbcUrl.split("\\?", 2);
    String address = parts[0];
    if (address.contains("@")) {
      throw invalidUrl("Give the user and password as ?user=NAME&password=TEXT, not before an @.");
    }
    try {
      DriverManager.getDriver(address);
    } catch (SQLException e) {
      throw invalidUrl(
          "It must be jdbc:postgresql://HOST:PORT/NAME, with org.postgresql:postgresql on the"
              + " class path.");
    }
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(address);
    config.setDataSourceProperties(properties(parts.length > 1 ? parts[1] : ""));
    config.setThreadFactory(Threads.named("store"));
    config.setMinimumIdle(1);
    config.setConnectionTimeout(CONNECT_WAIT.toMillis());
    config.setValidationTimeout(CONNECT_WAIT.toMillis() / 2);
    config.setInitializationFailTimeout(-1);
    HikariDataSource pool = new HikariDataSource(config);
    return new PostgresBackend(pool, address, pool::close);
  }

  private static Properties properties(String query) {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "usher");
    properties.setProperty("socketTimeout", "30");
    properties.setProperty("tcpKeepAlive", "true");
    for (String pair : query.split("&", -1)) {
      String[] sides = pair.split("=", 2);
      if (sides.length == 2) {
        try {
          properties.setProperty(sides[0], URLDecoder.decode(sides[1], StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
          throw invalidUrl("Write a % in a value as %25.");
        }
      } else if (!pair.isEmpty()) {
        properties.setProperty(pair, "");
      }
    }
    return properties;
  }

  private static UsherException invalidUrl(String advice) {
    return new UsherException(
        ErrorCode.INVALID_CONFIG, "Cannot use the store's PostgreSQL URL. " + advice);
  }

  @Override
  <T> T transact(boolean writes, Work<T> work) throws SQLException {
    RetryPolicy<T> whileLosingRaces =
        RetryPolicy.<T>builder()
            .handleIf(
                failure ->
                    failure instanceof SQLException sql
                        && LOST_A_RACE.contains(String.valueOf(sql.getSQLState())))
            .withBackoff(Duration.ofMillis(2), Duration.ofMillis(128))
            .withJitter(0.9)
            .withMaxAttempts(MAX_ATTEMPTS)
            .build();
    try {
      return Retries.get(
          whileLosingRaces,
          "waiting to repeat a transaction",
          () -> {
            try (Connection connection = pool.getConnection()) {
              return once(connection, work);
            }
          });
    } catch (FailsafeException e) {
      if (e.getCause() instanceof SQLException failure) {
        throw failure;
      }
      throw e;
    }
  }

  private static <T> T once(Connection connection, Work<T> work) throws SQLException {
    connection.setAutoCommit(false);
    try {
      Database.SQL.get("postgres-serializable").update(connection);
      T result = work.run(connection);
      connection.commit();
      return result;
    } catch (SQLException | RuntimeException | Error failure) {
      try {
        connection.rollback();
      } catch (SQLException connectionLost) {
        failure.addSuppressed(connectionLost);
      }
      throw failure;
    }
  }

  /** Even {@code IF NOT EXISTS} needs the right to create, which a role for data alone lacks. */
  @Override
  void prepare(Transaction tx) {
    Row schema = tx.one(Database.SQL.get("postgres-schema"), row -> row).orElseThrow();
    if (schema.isNull("name")) {
      throw new UsherException(
          ErrorCode.STORE_UNAVAILABLE,
          "Cannot use the store %s: the schema %s does not exist, or this user may not use it. Create it, or grant USAGE on it."
              .formatted(name, schema.text("path")));
    }
    if (!schema.flag("versioned")) {
      super.prepare(tx);
    }
  }

  @Override
  Instant now(Connection connection) throws SQLException {
    return Database.SQL.get("postgres-now").query(connection, row -> row.instant("now")).get(0);
  }

  @Override
  Locks locks() {
    return locks;
  }

  @Override
  UsherException explain(SQLException failure) {
    return explain(name, failure);
  }

  private static UsherException explain(String name, SQLException failure) {
    // A pool reports its own timeout, with the driver's reason chained behind it.
    SQLException reason = Objects.requireNonNullElse(failure.getNextException(), failure);
    String advice =
        NOT_ALLOWED.equals(reason.getSQLState())
            ? "Start Usher once as a role that may create and alter its tables, then grant this one SELECT, INSERT, UPDATE and DELETE on them."
            : "Check that PostgreSQL is up and accepts this user.";
    return new UsherException(
        ErrorCode.STORE_UNAVAILABLE,
        "Cannot use the store %s (%s). %s".formatted(name, reason.getMessage(), advice),
        failure);
  }

  @Override
  void close() {
    closePool.run();
  }

  @Override
  public String toString() {
    return name;
  }
}
