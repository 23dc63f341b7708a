package dev.usher.handoff.internal.stored;

import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.HandoffOutcome;
import dev.usher.handoff.internal.lease.Lease;
import dev.usher.handoff.internal.lease.OpenHandoff;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One surface's lease, links and open handoff in the store. Each method is one transaction. */
public final class LeaseRecord {
  private static final Statements SQL = Statements.load(LeaseRecord.class, "leases.sql");

  /** What the store says now. */
  public record Reading(
      Instant now,
      Set<String> liveLinks,
      @Nullable Ending wanted,
      @Nullable HandoffOutcome outcome) {}

  private final String id;
  private final HandoffTable handoffs;
  private final LinkDirectory.@Nullable Address gateway;
  private final Database database;
  private final String tenant;

  public LeaseRecord(
      HandoffTable handoffs, Optional<String> sharedKey, LinkDirectory.@Nullable Address gateway) {
    this.gateway = gateway;
    // Not the surface's id: two workers may both name a session "main".
    this.id = sharedKey.map(SharedLease::newRowId).orElseGet(() -> UUID.randomUUID().toString());
    this.handoffs = handoffs;
    this.database = handoffs.database;
    this.tenant = handoffs.tenant;
  }

  public ViewerLink begin(
      OpenHandoff openHandoff,
      String surfaceId,
      Lease waiting,
      Function<Instant, ViewerLink> linkAt) {
    return database.transaction(
        tx -> {
          // Any that is open was recorded and never begun.
          discardOpen(tx);
          ViewerLink link = insert(tx, linkAt, openHandoff);
          tx.update(
              HandoffTable.SQL.get("add"),
              tenant,
              openHandoff.id,
              id,
              handoffs.node,
              surfaceId,
              openHandoff.request.correlationId().orElse(null),
              link.expiresAt);
          save(tx, waiting);
          return link;
        });
  }

  /** Undoes {@link #begin}. */
  public void discard(Lease before) {
    database.write(
        tx -> {
          discardOpen(tx);
          save(tx, before);
        });
  }

  public void save(Lease lease) {
    database.write(tx -> save(tx, lease));
  }

  /** With a handoff open, this also writes the lease through, which is the node's heartbeat. */
  public Reading read(Lease lease, @Nullable OpenHandoff openHandoff) {
    if (openHandoff == null) {
      return database.read(tx -> new Reading(tx.now(), liveLinks(tx), null, null));
    }
    return database.transaction(
        tx -> {
          HandoffRow row = handoffs.find(tx, openHandoff.id).orElseThrow();
          if (row.outcome() == null) {
            save(tx, lease);
          }
          return new Reading(tx.now(), liveLinks(tx), row.wanted(), row.outcome());
        });
  }

  /** Returns the outcome that stands, which is an earlier one if there was one. */
  public HandoffOutcome end(
      OpenHandoff openHandoff,
      Lease next,
      Ending ending,
      boolean pageKept,
      Optional<Boolean> loggedIn) {
    return database.transaction(
        tx -> {
          boolean taken = handoffs.find(tx, openHandoff.id).orElseThrow().isTaken();
          if (handoffs.end(tx, openHandoff.id, ending, pageKept, loggedIn)) {
            if (taken || ending == Ending.DECLINED || ending.status == HandoffStatus.DONE) {
              LinkDirectory.keepUsed(tx, tenant, id, openHandoff.id);
            }
            tx.update(SQL.get("remove-handoff-links"), tenant, id);
            save(tx, next);
          }
          return handoffs.outcome(tx, openHandoff.id).orElseThrow();
        });
  }

  public ViewerLink addLink(Function<Instant, ViewerLink> linkAt) {
    return database.transaction(tx -> insert(tx, linkAt, null));
  }

  public ViewerLink replaceLink(OpenHandoff openHandoff, Function<Instant, ViewerLink> linkAt) {
    return database.transaction(
        tx -> {
          tx.update(SQL.get("remove-handoff-links"), tenant, id);
          ViewerLink link = insert(tx, linkAt, openHandoff);
          tx.update(HandoffTable.SQL.get("extend"), link.expiresAt, tenant, openHandoff.id);
          return link;
        });
  }

  public void removeLink(ViewerLink link) {
    database.write(tx -> tx.update(SQL.get("remove-link"), tenant, link.digest));
  }

  public void forget() {
    database.write(tx -> forget(tx, tenant, id));
  }

  public static void forget(Transaction tx, String tenant, String lease) {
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

  private ViewerLink insert(
      Transaction tx, Function<Instant, ViewerLink> linkAt, @Nullable OpenHandoff openHandoff) {
    ViewerLink link = linkAt.apply(tx.now());
    String handoff = openHandoff == null ? null : openHandoff.id;
    byte[] at = gateway == null ? null : LinkDirectory.seal(tx, gateway, tenant, link);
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
