package dev.usher.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.usher.ErrorCode;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.StoreLock;
import dev.usher.testing.Postgres;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

@Tag("services")
class PostgresStoreTest extends StoreContract {
  @Override
  TestStores emptyDatabase() {
    return TestStores.postgres(folder);
  }

  @Test
  void theHostsDataSourceReachesTheSameStore() {
    put(openWithNotes(stores.builder()), 1, "shared");
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(stores.jdbcUrl());

    assertThat(get(open(Store.builder().folder(folder).dataSource(source)), 1)).isEqualTo("shared");
  }

  @Test
  void moreLocksThanThePoolHasConnectionsLeaveRoomToWork() {
    Store store = openWithNotes(stores.builder());
    List<StoreLock> locks =
        IntStream.range(0, 30)
            .mapToObj(i -> Database.of(store).lock("account " + i, Duration.ZERO))
            .toList();

    put(store, 1, "written");

    assertThat(get(store, 1)).isEqualTo("written");
    locks.forEach(StoreLock::close);
  }

  @Test
  void theSameStoreWorksAgainAfterAnOutage() {
    Store store = openWithNotes(stores.builder());
    put(store, 1, "kept");
    StoreLock heldThrough = Database.of(store).lock("account", Duration.ZERO);

    Postgres server = Postgres.shared();
    server.stop();
    try {
      assertFails(ErrorCode.STORE_UNAVAILABLE, store::checkReady);
    } finally {
      server.start();
    }

    await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(store::checkReady);
    assertThat(get(store, 1)).isEqualTo("kept");
    Database.of(store).lock("another account", Duration.ZERO).close();
    heldThrough.close();
    Database.of(store).lock("account", Duration.ZERO).close();
  }

  @Test
  void aRefusedPasswordIsInNoMessage() {
    String url = stores.jdbcUrl().replace(Postgres.PASSWORD, "hunter2");
    StringWriter trace = new StringWriter();

    catchThrowable(() -> Store.builder().folder(folder).jdbcUrl(url).open())
        .printStackTrace(new PrintWriter(trace));

    assertThat(trace.toString())
        .contains("store_unavailable", "password authentication failed")
        .doesNotContain("hunter2");
    assertThat(open(stores.builder()).toString()).doesNotContain(Postgres.PASSWORD);
  }

  @Test
  void aMissingSchemaIsNamed() {
    String url = stores.jdbcUrl() + "_absent";

    assertThat(catchThrowable(() -> Store.builder().folder(folder).jdbcUrl(url).open()))
        .hasFieldOrPropertyWithValue("code", ErrorCode.STORE_UNAVAILABLE)
        .hasMessageContaining("_absent does not exist");
  }

  @Test
  void aRoleWithOnlyDataRightsWorksOnceTheTablesExist() throws SQLException {
    String schema = stores.jdbcUrl().replaceFirst(".*currentSchema=", "");
    String role = schema + "_clerk";
    Store.Builder clerk =
        Store.builder()
            .folder(folder)
            .jdbcUrl(stores.jdbcUrl().replace("user=usher", "user=" + role));
    try (Connection owner = stores.connect();
        Statement sql = owner.createStatement()) {
      sql.execute("CREATE ROLE %s LOGIN PASSWORD '%s'".formatted(role, Postgres.PASSWORD));
      sql.execute("GRANT USAGE ON SCHEMA %s TO %s".formatted(schema, role));
      assertThat(catchThrowable(clerk::open))
          .hasMessageContaining("once as a role that may create");

      openWithNotes(stores.builder());
      sql.execute(
          "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %s TO %s"
              .formatted(schema, role));
    }
    Store store = open(clerk);

    put(store, 1, "written");
    assertThat(get(store, 1)).isEqualTo("written");
  }

  @Test
  void aConnectionGoesBackToThePoolWithNoLockAfterAFailure() {
    Database one = Database.of(open(stores.builder()));
    Database other = Database.of(open(stores.builder()));
    StoreLock held = one.lock("account", Duration.ZERO);
    assertThat(catchThrowable(() -> other.lock("account", Duration.ZERO)))
        .hasMessageContaining("which PostgreSQL session");

    // The server refuses a zero byte, and the connection stays up.
    assertFails(ErrorCode.STORE_UNAVAILABLE, () -> one.lock("\0", Duration.ZERO));
    held.close();

    other.lock("account", Duration.ZERO).close();
  }
}
