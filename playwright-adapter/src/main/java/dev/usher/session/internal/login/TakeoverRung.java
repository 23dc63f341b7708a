package dev.usher.session.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.token.internal.BrowserLogin;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A person logs in by taking over the very session that is being opened. */
final class TakeoverRung extends PersonRung {
  private final HandoffClient handoffs;
  private final @Nullable Consumer<PersonWait> waiter;

  TakeoverRung(Open open, HandoffClient handoffs, @Nullable Consumer<PersonWait> waiter) {
    super(open);
    this.handoffs = handoffs;
    this.waiter = waiter;
  }

  @Override
  Optional<BrowserLogin> ask(UsherException reason) {
    LoginHost session = open.session();
    SessionContext context = open.showLogin().get();
    Handoff handoff = handoffs.takeover(session.agent(), brief() + " Then press Hand back.");
    if (handoff.link().isPresent() && waiter == null && handoffs.ownerPage().isEmpty()) {
      handoff.forceRelease();
      handoff.claim();
      throw new UsherException(
          ErrorCode.HUMAN_REQUIRED,
          "A person must log in %s, and none could be reached: %s"
              .formatted(
                  open.account(),
                  handoff
                      .deliveryFailure()
                      .orElse("the HandoffClient has no notifier. Add one, or the owner's page.")),
          reason);
    }
    HandoffStatus status = await(new TakeoverWait(handoff), waiter).status();
    // The outcome is this open's to act on, not the host's handler's.
    handoff.claim();
    session.throwIfEnded();
    if (status != HandoffStatus.DONE) {
      throw unanswered(status);
    }
    // Hand back proves nothing, and a state that is not a login must not be cached.
    Verdict verdict = open.check().awaitLoggedIn(context, session.options().timeout());
    if (verdict != Verdict.IN) {
      throw open.check().failure(verdict, context, open.account());
    }
    return Optional.of(capture(context));
  }

  private UsherException unanswered(HandoffStatus status) {
    return new UsherException(
        switch (status) {
          case DECLINED -> ErrorCode.DECLINED;
          case EXPIRED, ABANDONED -> ErrorCode.TIMED_OUT;
          default -> ErrorCode.HUMAN_REQUIRED;
        },
        "A person was asked to log in %s, and the handoff ended as %s. Open again to ask again."
            .formatted(open.account(), status));
  }
}
