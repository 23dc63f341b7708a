package dev.usher.handoff.internal;

import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One surface's lease, links and open handoff in the store. Each method is one transaction. */
final class LeaseRecord {
  private static final Statements SQL = Statements.load(LeaseRecord.class, "leases.sql");

  /** What the store says now. */
  record Reading(
      Instant now, Set<String> liveLinks, @Nullable Ending wanted, @Nullable Outcome outcome) {}

  private final String id;
  private final HandoffTable handoffs;
  private final @Nullable URI gateway;
  private final Database database;
  private final String tenant;

  LeaseRecord(HandoffTable handoffs, Optional<String> sharedKey, @Nullable URI gateway) {
    this.gateway = gateway;
    // Not the surface's id: two workers may both name a session "main".
    this.id = sharedKey.map(SharedLease::newRowId).orElseGet(() -> UUID.randomUUID().toString());
    this.handoffs = handoffs;
    this.database = handoffs.database;
    this.tenant = handoffs.tenant;
  }

  Link begin(Errand errand, String surfaceId, Lease waiting, Function<Instant, Link> linkAt) {
    return database.transaction(
        tx -> {
          // Any that is open was recorded and never begun.
          discardOpen(tx);
          Link link = insert(tx, linkAt, errand);
          tx.update(
              HandoffTable.SQL.get("add"),
              tenant,
              errand.id,
              id,
              handoffs.node,
              surfaceId,
              errand.request.correlationId().orElse(null),
              link.expiresAt);
          save(tx, waiting);
          return link;
        });
  }

  /** Undoes {@link #begin}. */
  void discard(Lease before) {
    database.write(
        tx -> {
          discardOpen(tx);
          save(tx, before);
        });
  }

  void save(Lease lease) {
    database.write(tx -> save(tx, lease));
  }

  /** With a handoff open, this also writes the lease through, which is the node's heartbeat. */
  Reading read(Lease lease, @Nullable Errand errand) {
    if (errand == null) {
      return database.read(tx -> new Reading(tx.now(), liveLinks(tx), null, null));
    }
    return database.transaction(
        tx -> {
          HandoffRow row = handoffs.find(tx, errand.id).orElseThrow();
          if (row.outcome() == null) {
            save(tx, lease);
          }
          return new Reading(tx.now(), liveLinks(tx), row.wanted(), row.outcome());
        });
  }

  /** Returns the outcome that stands, which is an earlier one if there was one. */
  Outcome end(
      Errand errand, Lease next, Ending ending, boolean pageKept, Optional<Boolean> loggedIn) {
    return database.transaction(
        tx -> {
          if (handoffs.end(tx, errand.id, ending, pageKept, loggedIn)) {
            tx.update(SQL.get("remove-handoff-links"), tenant, id);
            save(tx, next);
          }
          return handoffs.outcome(tx, errand.id).orElseThrow();
        });
  }

  Link addLink(Function<Instant, Link> linkAt) {
    return database.transaction(tx -> insert(tx, linkAt, null));
  }

  Link replaceLink(Errand errand, Function<Instant, Link> linkAt) {
    return database.transaction(
        tx -> {
          tx.update(SQL.get("remove-handoff-links"), tenant, id);
          Link link = insert(tx, linkAt, errand);
          tx.update(HandoffTable.SQL.get("extend"), link.expiresAt, tenant, errand.id);
          return link;
        });
  }

  void removeLink(Link link) {
    database.write(tx -> tx.update(SQL.get("remove-link"), tenant, link.digest));
  }

  void forget() {
    database.write(tx -> forget(tx, tenant, id));
  }

  static void forget(Transaction tx, String tenant, String lease) {
    tx.update(SQL.get("forget-links"), tenant, lease);
    tx.update(SQL.get("forget"), tenant, lease);
  }

  /** Removes what killed processes left behind. */
  static void purge(Transaction tx, String tenant, Instant before) {
    tx.update(SQL.get("purge-links"), tenant, before);
    tx.update(SQL.get("purge"), tenant, before);
  }

  private void discardOpen(Transaction tx) {
    tx.update(HandoffTable.SQL.get("discard-open"), tenant, id);
    tx.update(SQL.get("remove-handoff-links"), tenant, id);
  }

  private Link insert(Transaction tx, Function<Instant, Link> linkAt, @Nullable Errand errand) {
    Link link = linkAt.apply(tx.now());
    String handoff = errand == null ? null : errand.id;
    byte[] at = gateway == null ? null : LinkDirectory.seal(tx, gateway, tenant, link.digest);
    tx.update(
        SQL.get("add-link"), tenant, link.digest, id, handoffs.node, handoff, link.expiresAt, at);
    return link;
  }

  private Set<String> liveLinks(Transaction tx) {
    return Set.copyOf(
        tx.list(SQL.get("live-links"), row -> row.text("digest"), tenant, id, tx.now()));
  }

  private void save(Transaction tx, Lease lease) {
    tx.update(SQL.get("save"), tenant, id, lease.state(), lease.epoch(), lease.holder(), tx.now());
  }
}
