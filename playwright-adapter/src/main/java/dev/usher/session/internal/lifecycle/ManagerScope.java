package dev.usher.session.internal.lifecycle;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherEvent.SessionEvent;
import dev.usher.event.internal.EventRecords;
import dev.usher.event.internal.Events;
import dev.usher.session.internal.record.RawTraces;
import dev.usher.session.internal.supply.BrowserSupply;
import dev.usher.token.internal.Logins;
import java.time.Clock;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What all the sessions of one manager have in common. */
public record ManagerScope(
    @Nullable Logins loginSource,
    String tenant,
    Clock clock,
    Executor workers,
    BrowserSupply browsers,
    SessionRegistry registry,
    RawTraces traces,
    Events events) {
  Logins logins() {
    if (loginSource == null) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "Opening an account needs logins. Pass a TokenManager to SessionManager.Builder.tokens.");
    }
    return loginSource;
  }

  void emit(String session, SessionEvent.Change change) {
    events.emit(new EventRecords.Session(clock.instant(), tenant, session, change));
  }
}
