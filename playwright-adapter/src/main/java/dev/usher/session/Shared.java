package dev.usher.session;

import dev.usher.event.UsherEvent.SessionEvent;
import dev.usher.event.internal.Events;
import java.time.Clock;
import java.util.concurrent.Executor;

/** What all the sessions of one manager have in common. */
record Shared(
    String tenant,
    Clock clock,
    Executor workers,
    WarmPool pool,
    SessionRegistry registry,
    RawTraces traces,
    Events events) {
  void emit(String session, SessionEvent.Change change) {
    events.emit(new SessionEvent(clock.instant(), tenant, session, change));
  }
}
