package dev.usher.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.HexFormat;
import java.util.Optional;

/**
 * Encrypts column values. The database names the key in use, so workers can be given a new key one
 * by one before any of them writes with it.
 */
final class Sealer {
  private static final byte[] PROOF = "usher_active_key".getBytes(UTF_8);

  private final Keyring keyring;
  private final String store;

  Sealer(Keyring keyring, String store) {
    this.keyring = keyring;
    this.store = store;
  }

  /** Gives a new store its first key. */
  void initialize(Transaction tx) {
    if (activeKey(tx).isEmpty()) {
      activate(tx, keyring.forNewStore());
    }
  }

  void activate(Transaction tx, StoreKeys keys) {
    byte[] proof = keys.encrypt(keys.newestId(), new byte[0], PROOF).orElseThrow();
    tx.update(Database.SQL.get("activate-key"), keys.newestId(), proof);
  }

  /** The id of the key in use, once this process has shown that it holds that key. */
  long provenKeyId(Transaction tx) {
    Row active = activeKey(tx).orElseThrow(this::mismatch);
    if (keyring.attempt(keys -> keys.decrypt(active.bytes("proof"), PROOF)).isEmpty()) {
      throw mismatch();
    }
    return active.number("key_id");
  }

  private static Optional<Row> activeKey(Transaction tx) {
    return tx.one(Database.SQL.get("active-key"), row -> row);
  }

  byte[] seal(Transaction tx, byte[] plain, String table, Object[] primaryKey) {
    long keyId = provenKeyId(tx);
    return keyring
        .attempt(keys -> keys.encrypt(keyId, plain, place(table, primaryKey)))
        .orElseThrow(this::mismatch);
  }

  byte[] unseal(Transaction tx, byte[] sealed, String table, Object[] primaryKey) {
    Optional<byte[]> plain =
        keyring.attempt(keys -> keys.decrypt(sealed, place(table, primaryKey)));
    if (plain.isPresent()) {
      return plain.get();
    }
    provenKeyId(tx);
    throw new UsherException(
        ErrorCode.STORE_UNREADABLE,
        "A row of %s in the store %s is damaged or was altered, so it is not used."
                .formatted(table, store)
            + " Restore the store from a backup, or remove that entry (usher logout for a login).");
  }

  /** The associated data. Each part carries its length, so no two rows give the same bytes. */
  private static byte[] place(String table, Object[] primaryKey) {
    StringBuilder place = new StringBuilder(table);
    for (Object part : primaryKey) {
      Object stored = Sql.stored(part);
      String text =
          stored instanceof byte[] raw ? HexFormat.of().formatHex(raw) : stored.toString();
      place.append('/').append(text.length()).append(':').append(text);
    }
    return place.toString().getBytes(UTF_8);
  }

  private UsherException mismatch() {
    return new UsherException(
        ErrorCode.STORE_UNREADABLE,
        "The store %s is encrypted, and %s %s. Nothing was changed."
                .formatted(store, keyring, keyring.isMissing() ? "is missing" : "lacks its key")
            + " Restore the keyset that it was made with, or give every worker the same"
            + " USHER_KEYSET.");
  }
}
