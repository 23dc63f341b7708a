package dev.usher.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.StoreLock;
import dev.usher.testing.ChildJvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every database must do. */
abstract class StoreContract {
  static final Statements SQL = Statements.load(StoreContract.class, "notes.sql");
  private static final Duration LONG = Duration.ofMinutes(1);

  @TempDir Path folder;
  TestStores stores;
  private final List<Store> opened = new ArrayList<>();

  abstract TestStores emptyDatabase();

  @BeforeEach
  void createDatabase() {
    stores = emptyDatabase();
  }

  @AfterEach
  void closeStores() {
    opened.forEach(Store::close);
  }

  Store open(Store.Builder builder) {
    Store store = builder.open();
    opened.add(store);
    return store;
  }

  Store openWithNotes(Store.Builder builder) {
    Store store = open(builder);
    Database.of(store).write(tx -> tx.update(SQL.get("create")));
    return store;
  }

  static void put(Store store, long id, String text) {
    Database.of(store)
        .write(
            tx -> {
              byte[] sealed = tx.seal(text.getBytes(UTF_8), "usher_notes", id, "acme");
              tx.update(SQL.get("insert"), "acme", id, null, sealed);
            });
  }

  static Row row(Store store, long id) {
    return Database.of(store).read(tx -> tx.one(SQL.get("find"), r -> r, "acme", id)).orElseThrow();
  }

  static String get(Store store, long id) {
    byte[] sealed = row(store, id).bytes("sealed");
    return new String(
        Database.of(store).read(tx -> tx.unseal(sealed, "usher_notes", id, "acme")), UTF_8);
  }

  static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  @Test
  void valuesComeBackAsWritten() {
    Store store = openWithNotes(stores.builder());
    Instant due = Instant.parse("2040-01-01T00:00:00.123Z");
    Database.of(store).write(tx -> tx.update(SQL.get("insert"), "acme", 1, due, null));

    assertThat(row(store, 1).instant("due")).isEqualTo(due);
    assertThat(row(store, 1).isNull("sealed")).isTrue();
    assertThat(row(store, 1).text("tenant")).isEqualTo("acme");
  }

  @Test
  void ciphertextOpensInItsOwnRowAlone() {
    Store store = openWithNotes(stores.builder());
    put(store, 1, "hunter2");
    byte[] sealed = row(store, 1).bytes("sealed");

    assertThat(new String(sealed, UTF_8)).doesNotContain("hunter2");
    assertThat(get(open(stores.builder()), 1)).isEqualTo("hunter2");
    assertFails(
        ErrorCode.STORE_UNREADABLE,
        () -> Database.of(store).read(tx -> tx.unseal(sealed, "usher_notes", 1, "rival")));
  }

  @Test
  void aTransactionThatThrowsChangesNothing() {
    Store store = openWithNotes(stores.builder());
    put(store, 1, "kept");

    assertThatThrownBy(
            () ->
                Database.of(store)
                    .write(
                        tx -> {
                          tx.update(SQL.get("set-counter"), 7);
                          throw new IllegalStateException("no");
                        }))
        .hasMessage("no");
    assertThat(row(store, 1).number("counter")).isZero();
  }

  @Test
  void racingReadsAndWritesLoseNoUpdate() {
    Store first = openWithNotes(stores.builder());
    List<Store> workers = List.of(first, open(stores.builder()));
    put(first, 1, "");

    IntStream.range(0, 60)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> increment(workers.get(i % 2)), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(row(first, 1).number("counter")).isEqualTo(60);
  }

  private static void increment(Store store) {
    Database.of(store)
        .write(
            tx -> {
              long seen = tx.one(SQL.get("find"), r -> r.number("counter"), "acme", 1).get();
              tx.update(SQL.get("set-counter"), seen + 1);
            });
  }

  @Test
  void racingFirstStartsShareOneSchemaAndKeyset() throws Exception {
    List<Process> racers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      racers.add(child("open"));
    }
    for (Process racer : racers) {
      assertThat(racer.inputReader().readLine()).isEqualTo("waiting");
    }
    for (Process racer : racers) {
      racer.getOutputStream().close();
    }

    for (Process racer : racers) {
      assertThat(racer.waitFor()).isZero();
    }
    open(stores.builder()).checkReady();
  }

  @Test
  void aLockExcludesOthersUntilItsHolderIsKilled() throws Exception {
    Database database = Database.of(open(stores.builder()));
    Process holder = child("lock");
    assertThat(holder.inputReader().readLine()).isEqualTo("locked");

    assertThat(database.tryLock("account", Duration.ZERO)).isEmpty();
    database.lock("another account", Duration.ZERO).close();
    holder.destroyForcibly().waitFor();

    try (StoreLock unused = database.lock("account", LONG)) {
      assertFails(ErrorCode.TIMED_OUT, () -> database.lock("account", Duration.ZERO));
      assertThat(Database.of(open(stores.builder())).tryLock("account", Duration.ZERO)).isEmpty();
    }
    database.lock("account", Duration.ZERO).close();
  }

  private Process child(String job) throws IOException {
    ProcessBuilder command = ChildJvm.of(Child.class, job, folder.toString());
    command.environment().put("USHER_STORE", stores.jdbcUrl());
    return command.start();
  }

  static final class Child {
    /** A lock that is collected is released. */
    static Object held;

    public static void main(String[] arguments) throws IOException {
      TestStores stores = new TestStores(Path.of(arguments[1]), System.getenv("USHER_STORE"));
      boolean lock = arguments[0].equals("lock");
      if (lock) {
        held = Database.of(stores.open()).lock("account", LONG);
      }
      System.out.println(lock ? "locked" : "waiting");
      System.in.readAllBytes();
      stores.open().checkReady();
    }
  }

  @Test
  void anotherKeysetIsAnErrorAndNotAnEmptyStore() {
    Keyset ours = Keyset.generate();
    put(openWithNotes(stores.builder().keyset(ours)), 1, "kept");

    assertFails(ErrorCode.STORE_UNREADABLE, () -> stores.builder().keyset(Keyset.generate()).open())
        .hasMessageContaining("USHER_KEYSET");
    assertThat(get(open(stores.builder().keyset(Keyset.parse(ours.export()))), 1))
        .isEqualTo("kept");
  }

  @Test
  void aDamagedOrMissingKeysetIsNeverReplaced() throws IOException {
    put(openWithNotes(stores.builder()), 1, "kept");
    Path file = folder.resolve("keyset.json");
    String good = Files.readString(file);
    String cut = good.substring(0, good.length() - 30);

    Files.writeString(file, cut);
    assertFails(ErrorCode.STORE_UNREADABLE, stores::open).hasNoCause();
    assertThat(file).hasContent(cut);

    Files.delete(file);
    assertFails(ErrorCode.STORE_UNREADABLE, stores::open).hasMessageContaining("is missing");
    assertThat(file).doesNotExist();

    Files.writeString(file, good);
    assertThat(get(open(stores.builder()), 1)).isEqualTo("kept");
  }

  @Test
  void workersRotateToANewKeyOneAtATime() {
    Keyset old = Keyset.generate();
    Keyset both = old.withNewKey();
    Store behind = openWithNotes(stores.builder().keyset(old));
    Store ahead = open(stores.builder().keyset(both));
    put(ahead, 1, "before");
    assertThat(get(behind, 1)).isEqualTo("before");

    ahead.rotateKey();

    assertThat(get(open(stores.builder().keyset(both.withoutOldKeys())), 1)).isEqualTo("before");
    assertFails(ErrorCode.STORE_UNREADABLE, () -> get(behind, 1)).hasMessageContaining("lacks");
    assertFails(ErrorCode.STORE_UNREADABLE, () -> put(behind, 2, "with a retired key"));
    assertFails(ErrorCode.STORE_UNREADABLE, behind::checkReady);
  }

  @Test
  void aRunningProcessFollowsARotatedKeysetFile() {
    Store running = openWithNotes(stores.builder());
    put(running, 1, "before");
    byte[] before = row(running, 1).bytes("sealed");

    open(stores.builder()).rotateKey();
    put(running, 2, "after");

    // Tink starts ciphertext with a version byte and the key's four-byte id.
    assertThat(keyId(row(running, 1).bytes("sealed")))
        .isNotEqualTo(keyId(before))
        .isEqualTo(keyId(row(running, 2).bytes("sealed")));
    assertThat(get(running, 1)).isEqualTo("before");
  }

  private static int keyId(byte[] sealed) {
    return ByteBuffer.wrap(sealed).getInt(1);
  }

  @Test
  void aStoreOfSchemaOneIsUpgradedAndKeepsItsRows() throws Exception {
    try (Connection connection = stores.connect();
        Statement sql = connection.createStatement()) {
      for (String part : List.of("keys", "logins", "handoffs", "sharing")) {
        sql.executeUpdate(Resources.text(Database.class, "schema/1/" + part + ".sql"));
      }
      sql.executeUpdate(
          """
          CREATE TABLE usher_schema (version BIGINT PRIMARY KEY);
          INSERT INTO usher_schema VALUES (1);
          INSERT INTO usher_share_pairing VALUES ('acme', 'p', 'laptop', 1, 0, '');
          INSERT INTO usher_share_request VALUES ('acme', 'r', 'p', '', '', 0, 'WAITING', '', 0, 0, 7)
          """);
    }

    open(stores.builder());

    try (Connection connection = stores.connect();
        ResultSet row =
            connection
                .createStatement()
                .executeQuery("SELECT * FROM usher_share_request, usher_schema")) {
      assertThat(row.next()).isTrue();
      assertThat(row.getLong("expires_at")).isEqualTo(7);
      assertThat(row.getString("label_digest")).isEmpty();
      assertThat(row.getLong("version")).isGreaterThan(1);
    }
  }

  @Test
  void aNewerSchemaIsRefusedAndLeftAlone() throws Exception {
    Database.of(open(stores.builder())).write(tx -> tx.update(SQL.get("set-version"), 999));

    assertFails(ErrorCode.STORE_UNREADABLE, stores::open).hasMessageContaining("Upgrade Usher");
    try (Connection connection = stores.connect();
        ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM usher_schema")) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.getLong(1)).isEqualTo(999);
      assertThat(rows.next()).isFalse();
    }
  }
}
