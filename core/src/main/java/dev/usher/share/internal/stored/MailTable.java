package dev.usher.share.internal.stored;

import dev.usher.share.internal.channel.Parcel;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Instant;
import java.util.List;

/** Envelopes that wait to be sent, and the ids of those that were received. */
public record MailTable(String tenant) {
  private static final Statements SQL = Statements.load(MailTable.class, "mail.sql");

  public void queue(Transaction tx, String pairing, Parcel parcel) {
    tx.update(SQL.get("queue"), tenant, pairing, parcel.id(), parcel.body(), tenant);
  }

  public List<Parcel> unsent(Transaction tx, String pairing) {
    return tx.list(
        SQL.get("unsent"), row -> new Parcel(row.text("id"), row.text("body")), tenant, pairing);
  }

  public void sent(Transaction tx, String pairing, String id) {
    tx.update(SQL.get("sent"), tenant, pairing, id);
  }

  public boolean wasSeen(Transaction tx, String pairing, String id) {
    return tx.one(SQL.get("seen"), row -> row, tenant, pairing, id).isPresent();
  }

  public void see(Transaction tx, String pairing, String id, Instant forgetAt) {
    tx.update(SQL.get("see"), tenant, pairing, id, forgetAt);
  }

  void sweep(Transaction tx) {
    tx.update(SQL.get("sweep"), tenant, tx.now());
  }
}
