package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherEvent;
import dev.usher.event.internal.EventRecords;
import dev.usher.event.internal.Events;
import dev.usher.token.Account;
import dev.usher.token.internal.grant.Grant;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** Times logins and refreshes, and tells the listeners how each went. */
final class LoginEvents {
  /** The constructor that both events share. */
  private interface Kind {
    UsherEvent of(
        Instant time,
        String tenant,
        String adapter,
        String realm,
        String user,
        Duration took,
        Optional<ErrorCode> failure);
  }

  private final Events events;
  private final String tenant;
  private final Clock clock;

  LoginEvents(Events events, String tenant, Clock clock) {
    this.events = events;
    this.tenant = tenant;
    this.clock = clock;
  }

  /** Unless this is the last rung that needs nobody, passing on to the next is no event. */
  Grant login(Account account, boolean isLast, Supplier<Grant> work) {
    return report(EventRecords.Login::new, account, isLast, () -> Optional.of(work.get()))
        .orElseThrow();
  }

  /** An adapter that cannot refresh gives nothing, and that is no event. */
  Optional<Grant> refresh(Account account, Supplier<Optional<Grant>> work) {
    return report(EventRecords.Refresh::new, account, true, work);
  }

  private Optional<Grant> report(
      Kind kind, Account account, boolean isLast, Supplier<Optional<Grant>> work) {
    long start = System.nanoTime();
    try {
      Optional<Grant> grant = work.get();
      grant.ifPresent(unused -> emit(kind, account, start, Optional.empty()));
      return grant;
    } catch (UsherException e) {
      if (isLast || e.code() != ErrorCode.HUMAN_REQUIRED) {
        emit(kind, account, start, Optional.of(e.code()));
      }
      throw e;
    }
  }

  private void emit(Kind kind, Account account, long start, Optional<ErrorCode> failure) {
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    String adapter = account.env().adapter().name();
    String realm = account.env().realm();
    events.emit(kind.of(clock.instant(), tenant, adapter, realm, account.user(), took, failure));
  }
}
