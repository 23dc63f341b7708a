package dev.usher.handoff.internal;

import dev.usher.event.UsherEvent.HandoffEvent;
import dev.usher.event.UsherEvent.LeaseEvent;
import dev.usher.event.internal.Events;
import java.time.Instant;

/** Tells a client's listeners of handoffs and lease changes. */
final class Journal {
  private final Events events;
  private final String tenant;

  Journal(Settings settings) {
    events = new Events(settings.listeners());
    tenant = settings.tenant();
  }

  void requested(Errand errand, String surfaceId) {
    emit(errand.id, surfaceId, HandoffEvent.Change.REQUESTED);
  }

  void ended(Outcome outcome) {
    emit(outcome.id(), outcome.surfaceId(), HandoffEvent.Change.valueOf(outcome.status().name()));
  }

  void changed(String surfaceId, Lease from, Lease to) {
    events.emit(
        new LeaseEvent(
            Instant.now(), tenant, surfaceId, from.state().name(), to.state().name(), to.epoch()));
  }

  private void emit(String id, String surfaceId, HandoffEvent.Change change) {
    events.emit(new HandoffEvent(Instant.now(), tenant, id, surfaceId, change));
  }
}
