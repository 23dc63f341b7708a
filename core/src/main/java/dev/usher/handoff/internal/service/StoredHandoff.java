package dev.usher.handoff.internal.service;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.HandoffOutcome;
import dev.usher.handoff.internal.stored.HandoffRow;
import dev.usher.handoff.internal.stored.HandoffTable;
import dev.usher.handoff.internal.stored.RemoteHandoffs;
import dev.usher.secret.Secret;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A handoff known only from the store: one that has ended, or that another client owns. */
final class StoredHandoff extends HandoffHandle {
  private final HandoffTable table;
  private final RemoteHandoffs outcomes;
  private volatile HandoffRow row;

  StoredHandoff(HandoffTable table, RemoteHandoffs outcomes, HandoffRow row) {
    this.table = table;
    this.outcomes = outcomes;
    this.row = row;
  }

  @Override
  public String id() {
    return row.id();
  }

  @Override
  public String surfaceId() {
    return row.surfaceId();
  }

  @Override
  public Instant expiresAt() {
    return row.expiresAt();
  }

  @Override
  public Optional<Secret> link() {
    return Optional.empty();
  }

  @Override
  public Optional<String> deliveryFailure() {
    return Optional.empty();
  }

  @Override
  public HandoffStatus status() {
    HandoffRow known = row;
    if (known.outcome() == null) {
      known = table.get(id());
      row = known;
    }
    return known.status();
  }

  @Override
  public Optional<HandoffResult> claim() {
    return table.claim(id());
  }

  @Override
  public Handoff renewLink() {
    throw new UsherException(
        ErrorCode.CONFLICT,
        "Handoff " + id() + " has ended, or another client made it and alone can renew its link.");
  }

  @Override
  CompletableFuture<HandoffResult> outcome() {
    HandoffOutcome known = row.outcome();
    return known != null ? CompletableFuture.completedFuture(known) : outcomes.result(id());
  }

  @Override
  HandoffResult end(Ending ending) {
    return outcomes.end(id(), ending);
  }
}
