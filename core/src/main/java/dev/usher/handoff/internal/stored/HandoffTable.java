package dev.usher.handoff.internal.stored;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.HandoffOutcome;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One tenant's handoffs in the store, as one node reads and changes them. */
public final class HandoffTable {
  static final Statements SQL = Statements.load(HandoffTable.class, "handoffs.sql");

  private static final Duration SILENCE = Duration.ofSeconds(20);
  private static final Duration RETENTION = Duration.ofDays(30);

  public final Database database;
  public final String tenant;
  public final String node;

  public HandoffTable(Database database, String tenant, String node) {
    this.database = database;
    this.tenant = tenant;
    this.node = node;
  }

  public HandoffRow get(String id) {
    // PostgreSQL would refuse some text, such as a NUL, rather than find nothing.
    return (id.matches("[0-9a-f-]{36}") ? find(id) : Optional.<HandoffRow>empty())
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.NOT_FOUND, "There is no handoff with that id. Check the id."));
  }

  Optional<HandoffRow> find(String id) {
    return database.read(tx -> find(tx, id));
  }

  Optional<HandoffRow> find(Transaction tx, String id) {
    return tx.one(SQL.get("find"), HandoffTable::read, tenant, id);
  }

  /** Stores an outcome unless there is one, and says whether it did. */
  boolean end(
      Transaction tx, String id, Ending ending, boolean pageKept, Optional<Boolean> loggedIn) {
    Instant now = tx.now();
    return tx.update(SQL.get("end"), ending, pageKept, loggedIn.orElse(null), now, now, tenant, id)
        == 1;
  }

  void want(String id, Ending ending) {
    database.write(tx -> tx.update(SQL.get("want"), ending, tenant, id));
  }

  List<String> silentOwners() {
    return database.read(tx -> silentOwners(tx).stream().map(row -> row.text("id")).toList());
  }

  /** Ends a handoff whose owner is still silent. */
  Optional<HandoffOutcome> reap(String id) {
    return database.transaction(
        tx -> {
          for (Row silent : silentOwners(tx)) {
            if (silent.text("id").equals(id)) {
              boolean taken = find(tx, id).orElseThrow().isTaken();
              boolean desktop = SharedLease.isRowId(silent.text("lease"));
              end(tx, id, Ending.lost(desktop, taken), false, Optional.empty());
              if (taken) {
                LinkDirectory.keepUsed(tx, tenant, silent.text("lease"), id);
              }
              // A desktop outlives the process that showed it, and time must not give it back.
              if (!taken || !desktop) {
                LeaseRecord.forget(tx, tenant, silent.text("lease"));
              }
              return outcome(tx, id);
            }
          }
          return Optional.empty();
        });
  }

  public Optional<HandoffResult> claim(String id) {
    return database.transaction(
        tx ->
            tx.update(SQL.get("claim"), tenant, id) == 1
                ? outcome(tx, id).map(HandoffResult.class::cast)
                : Optional.empty());
  }

  List<String> due() {
    return database.read(tx -> tx.list(SQL.get("due"), row -> row.text("id"), tenant, tx.now()));
  }

  Optional<HandoffOutcome> reserve(String id) {
    return database.transaction(
        tx ->
            tx.update(SQL.get("reserve"), node, tx.now(), tenant, id, tx.now()) == 1
                ? outcome(tx, id)
                : Optional.empty());
  }

  void keepReserved(String id) {
    database.write(tx -> tx.update(SQL.get("keep-reserved"), tx.now(), tenant, id, node));
  }

  /** Ends a reservation: claims the outcome if it was delivered, or else puts it back for later. */
  void release(String id, boolean delivered) {
    database.write(
        tx -> {
          if (delivered) {
            tx.update(SQL.get("delivered"), tenant, id);
          } else {
            tx.update(SQL.get("put-back"), tx.now(), tenant, id, node);
          }
        });
  }

  List<String> silentCouriers() {
    return database.read(
        tx -> tx.list(SQL.get("silent-couriers"), row -> row.text("id"), tenant, silentSince(tx)));
  }

  void unreserve(String id) {
    database.write(tx -> tx.update(SQL.get("unreserve"), tenant, id, silentSince(tx)));
  }

  void purge() {
    database.write(
        tx -> {
          Instant before = tx.now().minus(RETENTION);
          tx.update(SQL.get("purge"), tenant, before);
          LeaseRecord.purge(tx, tenant, before);
        });
  }

  Optional<HandoffOutcome> outcome(Transaction tx, String id) {
    return find(tx, id).map(HandoffRow::outcome);
  }

  private List<Row> silentOwners(Transaction tx) {
    return tx.list(SQL.get("silent-owners"), row -> row, tenant, node, silentSince(tx));
  }

  private static Instant silentSince(Transaction tx) {
    return tx.now().minus(SILENCE);
  }

  private static HandoffRow read(Row row) {
    HandoffOutcome outcome =
        row.isNull("ending")
            ? null
            : new HandoffOutcome(
                row.text("id"),
                row.text("surface"),
                row.optionalText("correlation_id"),
                Ending.valueOf(row.text("ending")),
                row.flag("page_kept"),
                row.isNull("logged_in") ? Optional.empty() : Optional.of(row.flag("logged_in")),
                row.instant("ended_at"));
    return new HandoffRow(
        row.text("id"),
        row.text("surface"),
        outcome != null
            ? outcome.status()
            : row.optionalText("state").map(HandoffStatus::valueOf).orElse(HandoffStatus.WAITING),
        row.instant("expires_at"),
        row.optionalText("wanted").map(Ending::valueOf).orElse(null),
        outcome);
  }
}
