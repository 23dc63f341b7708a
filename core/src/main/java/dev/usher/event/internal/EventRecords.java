package dev.usher.event.internal;

import dev.usher.ErrorCode;
import dev.usher.event.UsherEvent.HandoffEvent;
import dev.usher.event.UsherEvent.LeaseEvent;
import dev.usher.event.UsherEvent.LoginEvent;
import dev.usher.event.UsherEvent.RefreshEvent;
import dev.usher.event.UsherEvent.SessionEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The records behind the public events. They are kept here so that they can gain components. */
public final class EventRecords {
  private EventRecords() {}

  /** A {@link LoginEvent}. */
  public record Login(
      Instant time,
      String tenant,
      String adapter,
      String realm,
      String user,
      Duration took,
      Optional<ErrorCode> failure)
      implements LoginEvent {}

  /** A {@link RefreshEvent}. */
  public record Refresh(
      Instant time,
      String tenant,
      String adapter,
      String realm,
      String user,
      Duration took,
      Optional<ErrorCode> failure)
      implements RefreshEvent {}

  /** A {@link SessionEvent}. */
  public record Session(Instant time, String tenant, String sessionId, SessionEvent.Change change)
      implements SessionEvent {}

  /** A {@link HandoffEvent}. */
  public record Handoff(
      Instant time, String tenant, String handoffId, String surfaceId, HandoffEvent.Change change)
      implements HandoffEvent {}

  /** A {@link LeaseEvent}. */
  public record Lease(
      Instant time,
      String tenant,
      String surfaceId,
      LeaseEvent.State from,
      LeaseEvent.State to,
      long epoch)
      implements LeaseEvent {}
}
