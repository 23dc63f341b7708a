package dev.usher.store;

import dev.usher.testing.Postgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/**
 * An empty database that a test can open as often as it likes, as separate workers would. A
 * contract test is an abstract class with one subclass for each factory here.
 */
public record TestStores(Path folder, String jdbcUrl) {
  public static TestStores sqlite(Path folder) {
    return new TestStores(folder, "jdbc:sqlite:" + folder.resolve("usher.db"));
  }

  /** Needs {@code @Tag("services")}. Its clock is the server's and cannot be moved. */
  public static TestStores postgres(Path folder) {
    return new TestStores(folder, Postgres.shared().newUrl());
  }

  public Store.Builder builder() {
    return Store.builder().folder(folder).jdbcUrl(jdbcUrl);
  }

  public Store open() {
    return builder().open();
  }

  /** A plain connection. SQLite's default would wait only 3 s for a store's commit to end. */
  public Connection connect() throws SQLException {
    Properties patient = new Properties();
    patient.setProperty("busy_timeout", "60000");
    return DriverManager.getConnection(jdbcUrl, patient);
  }
}
