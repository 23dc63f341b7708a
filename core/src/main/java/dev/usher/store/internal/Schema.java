package dev.usher.store.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import java.util.List;

/**
 * The store's tables, by version. A released version's files never change: a later change is a new
 * version, whose files bring a store up from the one before.
 */
final class Schema {
  /** For each version from 1, the files in {@code schema/<version>/}. */
  private static final List<List<String>> VERSIONS =
      List.of(
          List.of("keys", "logins", "handoffs", "sharing"),
          List.of(
              "mail-and-passkeys",
              "owner",
              "parked",
              "pauses",
              "remembered",
              "share-labels",
              "turns",
              "used-links"));

  private Schema() {}

  static void bringUpToDate(Transaction tx, String store) {
    long found = tx.one(Database.SQL.get("version"), row -> row.number("version")).orElseThrow();
    if (found > VERSIONS.size()) {
      throw new UsherException(
          ErrorCode.STORE_UNREADABLE,
          "The store %s has schema version %d, and this release knows up to %d."
                  .formatted(store, found, VERSIONS.size())
              + " Nothing was changed. Upgrade Usher.");
    }
    for (int version = (int) found + 1; version <= VERSIONS.size(); version++) {
      for (String part : VERSIONS.get(version - 1)) {
        run(tx, Resources.text(Schema.class, "schema/" + version + "/" + part + ".sql"));
      }
      tx.update(Database.SQL.get("forget-version"));
      tx.update(Database.SQL.get("record-version"), version);
    }
  }

  private static void run(Transaction tx, String script) {
    for (String statement : Sql.withoutComments(script).split(";", -1)) {
      if (!statement.isBlank()) {
        tx.update(new Sql(statement));
      }
    }
  }
}
