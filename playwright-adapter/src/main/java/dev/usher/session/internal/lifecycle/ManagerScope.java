package dev.usher.session.internal.lifecycle;

import dev.usher.event.UsherEvent.SessionEvent;
import dev.usher.event.internal.EventRecords;
import dev.usher.event.internal.Events;
import dev.usher.session.internal.record.RawTraces;
import dev.usher.session.internal.supply.BrowserSupply;
import dev.usher.token.internal.Logins;
import java.time.Clock;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** What all the sessions of one manager have in common. */
public record ManagerScope(
    Supplier<Logins> loginSource,
    String tenant,
    Clock clock,
    Executor workers,
    BrowserSupply browsers,
    SessionRegistry registry,
    AheadPools ahead,
    boolean parks,
    RawTraces traces,
    Events events) {
  Logins logins() {
    return loginSource.get();
  }

  void emit(String session, SessionEvent.Change change) {
    events.emit(new EventRecords.Session(clock.instant(), tenant, session, change));
  }
}
