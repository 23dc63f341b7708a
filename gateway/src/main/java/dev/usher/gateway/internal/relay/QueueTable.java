package dev.usher.gateway.internal.relay;

import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.Side;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The relay's queues: one for each side of each pairing. */
record QueueTable(String tenant) {
  private static final Statements SQL = Statements.load(QueueTable.class, "queues.sql");

  /** How full a queue is. What is remembered includes what has been acknowledged. */
  record Load(long remembered, long waiting, long bytes) {}

  boolean has(Transaction tx, String pairing, Side recipient, String id) {
    return tx.one(SQL.get("has"), row -> row, tenant, pairing, recipient, id).isPresent();
  }

  Load load(Transaction tx, String pairing, Side recipient) {
    return tx.one(
            SQL.get("load"),
            row -> new Load(row.number("remembered"), row.number("waiting"), row.number("bytes")),
            tenant,
            pairing,
            recipient)
        .orElseThrow();
  }

  long bytesInAll(Transaction tx) {
    return tx.one(SQL.get("bytes-in-all"), row -> row.number("bytes"), tenant).orElseThrow();
  }

  void add(Transaction tx, String pairing, Side recipient, Parcel parcel, Instant expiresAt) {
    String body = parcel.body();
    tx.update(
        SQL.get("add"),
        tenant,
        pairing,
        recipient,
        parcel.id(),
        body.length(),
        expiresAt,
        body,
        tenant,
        pairing);
  }

  Optional<Parcel> oldest(Transaction tx, String pairing, Side recipient) {
    return tx.one(
        SQL.get("oldest"),
        row -> new Parcel(row.text("id"), row.text("body")),
        tenant,
        pairing,
        recipient,
        tx.now());
  }

  List<String> pairingsWithMail(Transaction tx) {
    return tx.list(SQL.get("with-mail"), row -> row.text("pairing"), tenant, tx.now());
  }

  void acknowledge(Transaction tx, String pairing, Side recipient, String id) {
    tx.update(SQL.get("acknowledge"), tenant, pairing, recipient, id);
  }

  void clear(Transaction tx, String pairing) {
    tx.update(SQL.get("clear"), tenant, pairing);
  }

  void sweep(Transaction tx) {
    tx.update(SQL.get("sweep"), tenant, tx.now());
  }
}
