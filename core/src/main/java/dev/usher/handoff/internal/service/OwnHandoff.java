package dev.usher.handoff.internal.service;

import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.control.LeaseController;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.OpenHandoff;
import dev.usher.secret.Secret;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A handoff whose surface this client has. It ends in memory, so waiting needs no store. */
final class OwnHandoff extends HandoffHandle {
  private final HandoffService service;
  private final LeaseController controller;
  private final OpenHandoff openHandoff;
  private final Instant expiresAt;
  private final LinkDelivery delivery;

  OwnHandoff(
      HandoffService service,
      LeaseController controller,
      OpenHandoff openHandoff,
      Instant expiresAt,
      LinkDelivery delivery) {
    this.service = service;
    this.controller = controller;
    this.openHandoff = openHandoff;
    this.expiresAt = expiresAt;
    this.delivery = delivery;
  }

  @Override
  public String id() {
    return openHandoff.id;
  }

  @Override
  public String surfaceId() {
    return controller.surfaceId;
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
    return controller.status(openHandoff);
  }

  @Override
  public Optional<HandoffResult> claim() {
    return status().isOpen() ? Optional.empty() : service.table.claim(openHandoff.id);
  }

  @Override
  public Handoff renewLink() {
    return service.renew(controller, openHandoff);
  }

  @Override
  CompletableFuture<HandoffResult> outcome() {
    return openHandoff.result;
  }

  @Override
  HandoffResult end(Ending ending) {
    return controller.end(openHandoff, ending);
  }
}
