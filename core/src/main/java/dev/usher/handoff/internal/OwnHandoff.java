package dev.usher.handoff.internal;

import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.secret.Secret;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A handoff whose surface this client has. It ends in memory, so waiting needs no store. */
final class OwnHandoff extends HandoffHandle {
  private final Desk desk;
  private final Stage stage;
  private final Errand errand;
  private final Instant expiresAt;
  private final Delivery delivery;

  OwnHandoff(Desk desk, Stage stage, Errand errand, Instant expiresAt, Delivery delivery) {
    this.desk = desk;
    this.stage = stage;
    this.errand = errand;
    this.expiresAt = expiresAt;
    this.delivery = delivery;
  }

  @Override
  public String id() {
    return errand.id;
  }

  @Override
  public String surfaceId() {
    return stage.surfaceId;
  }

  @Override
  public Instant expiresAt() {
    return expiresAt;
  }

  @Override
  public Optional<Secret> link() {
    return Optional.ofNullable(delivery.link());
  }

  @Override
  public Optional<String> deliveryFailure() {
    return Optional.ofNullable(delivery.failure());
  }

  @Override
  public HandoffStatus status() {
    return stage.status(errand);
  }

  @Override
  public Optional<HandoffResult> claim() {
    return status().isOpen() ? Optional.empty() : desk.table.claim(errand.id);
  }

  @Override
  public Handoff renewLink() {
    return desk.renew(stage, errand);
  }

  @Override
  CompletableFuture<HandoffResult> outcome() {
    return errand.result;
  }

  @Override
  HandoffResult end(Ending ending) {
    return stage.end(errand, ending);
  }
}
