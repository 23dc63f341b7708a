package dev.usher.handoff.internal.lease;

import dev.usher.event.UsherEvent.HandoffEvent;
import dev.usher.event.UsherEvent.LeaseEvent;
import dev.usher.event.internal.EventRecords;
import dev.usher.event.internal.Events;
import java.time.Instant;

/** Tells a client's listeners of handoffs and lease changes. */
public final class HandoffEvents {
  private final Events events;
  private final String tenant;

  public HandoffEvents(HandoffSettings settings) {
    events = new Events(settings.listeners());
    tenant = settings.tenant();
  }

  public void requested(OpenHandoff openHandoff, String surfaceId) {
    emit(openHandoff.id, surfaceId, HandoffEvent.Change.REQUESTED);
  }

  public void ended(HandoffOutcome outcome) {
    emit(outcome.id(), outcome.surfaceId(), HandoffEvent.Change.valueOf(outcome.status().name()));
  }

  public void changed(String surfaceId, Lease from, Lease to) {
    events.emit(
        new EventRecords.Lease(
            Instant.now(), tenant, surfaceId, state(from), state(to), to.epoch()));
  }

  private static LeaseEvent.State state(Lease lease) {
    return LeaseEvent.State.valueOf(lease.state().name());
  }

  private void emit(String id, String surfaceId, HandoffEvent.Change change) {
    events.emit(new EventRecords.Handoff(Instant.now(), tenant, id, surfaceId, change));
  }
}
