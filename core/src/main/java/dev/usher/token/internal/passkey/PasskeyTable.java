package dev.usher.token.internal.passkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.internal.Digests;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.token.Account;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One tenant's passkeys, encrypted, and their counters. */
public final class PasskeyTable {
  private static final Statements SQL = Statements.load(PasskeyTable.class, "passkeys.sql");
  private static final String TABLE = "usher_passkeys";

  /** Seconds from here fit a counter's 31 bits until 2093. */
  private static final Instant COUNTED_FROM = Instant.parse("2025-01-01T00:00:00Z");

  /** What may be shown of a stored passkey. */
  public record Listed(String site, Instant added) {}

  private final Database database;
  private final String tenant;

  public PasskeyTable(Database database, String tenant) {
    this.database = database;
    this.tenant = tenant;
  }

  /**
   * Not by URL, as a login is: a site keeps a key when its port changes, and none can be made
   * again.
   */
  private static String keyOf(Account account) {
    return Digests.of(account.env().adapter().name(), account.env().realm(), account.username());
  }

  Optional<Passkey> load(Account account) {
    String key = keyOf(account);
    return database
        .read(
            tx ->
                tx.one(SQL.get("find-passkey"), row -> row.bytes("sealed"), tenant, key)
                    .map(bytes -> tx.unseal(bytes, TABLE, tenant, key)))
        .flatMap(plain -> Passkey.parse(new String(plain, UTF_8)));
  }

  public Optional<Listed> find(Account account) {
    return load(account)
        .flatMap(
            passkey ->
                database.read(
                    tx ->
                        tx.one(
                            SQL.get("find-passkey"),
                            row -> new Listed(passkey.site(), row.instant("added_at")),
                            tenant,
                            keyOf(account))));
  }

  /** Stores a key, and says whether it did: one that the user has is never overwritten. */
  boolean add(Account account, Passkey passkey) {
    String key = keyOf(account);
    byte[] plain = passkey.toJson().toString().getBytes(UTF_8);
    return database.transaction(
        tx ->
            tx.update(
                    SQL.get("add-passkey"),
                    tenant,
                    key,
                    tx.now(),
                    tx.seal(plain, TABLE, tenant, key))
                == 1);
  }

  public boolean remove(Account account) {
    return database.transaction(
        tx -> tx.update(SQL.get("delete-passkey"), tenant, keyOf(account)) > 0);
  }

  /**
   * Saves the count of a key's next signature, and returns it. A site takes a count that does not
   * rise for a cloned key, so it is saved before it is signed. It also keeps up with the clock, for
   * the sake of a key that meets a new store at each run.
   */
  long reserveCount(Passkey passkey) {
    String digest = Digests.of(passkey.site(), passkey.id());
    return database.transaction(
        tx -> {
          long saved =
              tx.one(SQL.get("find-count"), row -> row.number("signed"), tenant, digest).orElse(0L);
          long next =
              Math.max(
                  Math.max(saved, passkey.count()) + 1,
                  Duration.between(COUNTED_FROM, tx.now()).toSeconds());
          tx.update(SQL.get("put-count"), tenant, digest, next);
          return next;
        });
  }
}
