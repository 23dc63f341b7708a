package dev.usher.session.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.PersonAtHand;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.question.QuestionSurface;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.internal.Stopwatch;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks a person for one login's code or approval, on a small page behind a handoff's link. */
final class QuestionByLink implements PersonAtHand {
  /** Codes seldom live longer, and the account's other callers are waiting. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final Duration PACE = Duration.ofMillis(250);

  private record Asked(QuestionSurface surface, Handoff handoff, Stopwatch since) {}

  private final LoginHost session;
  private final HandoffClient handoffs;
  private final @Nullable Consumer<PersonWait> waiter;
  private final Redactor redactor;
  private final Stopwatch sinceLook = new Stopwatch();
  private @Nullable Asked asked;
  private @Nullable Question shown;

  QuestionByLink(
      LoginHost session,
      HandoffClient handoffs,
      @Nullable Consumer<PersonWait> waiter,
      Redactor redactor) {
    this.session = session;
    this.handoffs = handoffs;
    this.waiter = waiter;
    this.redactor = redactor;
  }

  @Override
  public boolean ask(Question question) {
    // A page's words may count down, which must not wipe what the person is typing.
    if (shown != null
        && shown.wantsCode() == question.wantsCode()
        && shown.number().equals(question.number())
        && shown.refusals() == question.refusals()) {
      return true;
    }
    shown = question;
    var update =
        new ViewUpdate.Question(
            UUID.randomUUID().toString(),
            question.site().toString(),
            question.username(),
            question.wantsCode(),
            question.note(),
            question.number(),
            question.refusals() > 0,
            false);
    if (asked != null) {
      asked.surface().ask(update);
      return true;
    }
    QuestionSurface surface = new QuestionSurface(session.logins().tenant(), update);
    String brief =
        question.wantsCode()
            ? "Give the code that logs %s in."
            : "Approve the login of %s on your device.";
    Handoff handoff = handoffs.takeover(surface, brief.formatted(question.username()));
    asked = new Asked(surface, handoff, new Stopwatch());
    if (waiter != null) {
      waiter.accept(new TakeoverWait(handoff));
    } else if (handoff.link().isPresent()) {
      end(false);
    }
    return asked != null;
  }

  @Override
  public Optional<Secret> answer() {
    Asked open = Objects.requireNonNull(asked);
    Optional<Secret> code = open.surface().takeAnswer();
    code.ifPresent(redactor::add);
    if (code.isEmpty() && sinceLook.isPast(PACE)) {
      sinceLook.restart();
      session.throwIfEnded();
      HandoffStatus status =
          open.since().isPast(PATIENCE)
              ? HandoffStatus.EXPIRED
              : open.handoff().await(Duration.ZERO).map(HandoffResult::status).orElse(null);
      if (status != null) {
        throw new UsherException(
            status == HandoffStatus.EXPIRED || status == HandoffStatus.ABANDONED
                ? ErrorCode.TIMED_OUT
                : ErrorCode.DECLINED,
            "A person was asked for a login's code or approval, and the request ended as %s. Open again to ask again."
                .formatted(status));
      }
    }
    return code;
  }

  /** Tells the person, if one was asked, whether the site let the login go on. */
  void end(boolean wentOn) {
    Asked open = asked;
    asked = null;
    if (open != null) {
      try {
        var unused = wentOn ? open.handoff().complete() : open.handoff().forceRelease();
        open.handoff().claim();
      } finally {
        open.surface().close();
      }
    }
  }
}
