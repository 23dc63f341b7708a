package dev.usher.session.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.context.CapturedState;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.StateCapture;
import dev.usher.session.internal.login.PersonWait.Progress;
import dev.usher.token.Account;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.grant.Grant;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A rung on which a person logs in. Each way of reaching one is a subclass. */
abstract class PersonRung implements Rung {
  static final Duration POLL = Duration.ofSeconds(2);

  private static final Logger LOG = LoggerFactory.getLogger(PersonRung.class);

  /**
   * The open that needs a person.
   *
   * @param showLogin puts the session on the page where a person is to go on, and gives its context
   */
  record Open(
      LoginHost session, Account account, LoginCheck check, Supplier<SessionContext> showLogin) {}

  final Open open;
  private volatile boolean asked;

  PersonRung(Open open) {
    this.open = open;
  }

  /** Asks and waits, or returns nothing if no one can be asked this way. */
  abstract Optional<BrowserLogin> ask(UsherException reason);

  final boolean wasAsked() {
    return asked;
  }

  @Override
  public final boolean needsPerson() {
    return true;
  }

  @Override
  public final Optional<Grant> logIn(Climb climb) {
    asked = true;
    return ask(climb.reason()).map(climb::byPerson);
  }

  /** Tells the waiter, if there is one, and waits for as long as the session lives. */
  final Progress await(PersonWait wait, @Nullable Consumer<PersonWait> waiter) {
    if (waiter != null) {
      waiter.accept(wait);
    }
    Progress progress = wait.await(POLL);
    while (progress.status().isOpen()) {
      open.session().throwIfEnded();
      progress = wait.await(POLL);
    }
    return progress;
  }

  /** What the person's login has left in the session's own context. */
  final BrowserLogin capture(SessionContext context) {
    Account account = open.account();
    CapturedState capture = StateCapture.of(context, account.env().origins());
    capture.leftOut().forEach(item -> LOG.info("The login of {} leaves out {}", account, item));
    if (capture.state().isEmpty()) {
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          "The person handed back, but %s left no cookie or storage for %s. Ask again."
              .formatted(account.env().origins(), account));
    }
    return new BrowserLogin(capture.state(), open.session().options().device().client());
  }

  final String brief() {
    Account account = open.account();
    String who = account.user().equals("default") ? "" : " as " + account.username();
    return "Log in to %s (%s)%s."
        .formatted(account.env().adapter().name(), account.env().name(), who);
  }
}
