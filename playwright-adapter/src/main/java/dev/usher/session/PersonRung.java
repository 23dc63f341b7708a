package dev.usher.session;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.session.LoginCheck.Verdict;
import dev.usher.token.Account;
import dev.usher.token.internal.Person;
import dev.usher.token.internal.PersonLogin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last rung of the ladder: a person logs in, in the very session that is being opened. */
final class PersonRung implements Person {
  private static final Logger LOG = LoggerFactory.getLogger(PersonRung.class);

  private final HandoffClient people;
  private final ManagedSession session;
  private final Account account;
  private final String url;
  private final LoginCheck check;
  private volatile boolean asked;

  PersonRung(
      HandoffClient people, ManagedSession session, Account account, String url, LoginCheck check) {
    this.people = people;
    this.session = session;
    this.account = account;
    this.url = url;
    this.check = check;
  }

  boolean wasAsked() {
    return asked;
  }

  @Override
  public PersonLogin logIn(UsherException reason) {
    asked = true;
    return byTakeover(reason);
  }

  private PersonLogin byTakeover(UsherException reason) {
    SessionOptions options = session.options();
    SessionContext context = session.start(options.device, options.state);
    session.navigate(url, WaitUntilState.DOMCONTENTLOADED);
    Handoff handoff = people.takeover(session.agent(), brief() + " Then press Hand back.");
    if (handoff.link().isPresent()) {
      handoff.forceRelease();
      throw new UsherException(
          ErrorCode.HUMAN_REQUIRED,
          "A person must log in %s, and none could be reached: %s"
              .formatted(
                  account,
                  handoff.deliveryFailure().orElse("the HandoffClient has no notifier. Add one.")),
          reason);
    }
    HandoffResult result = handoff.await();
    switch (result.status()) {
      case DONE -> requireLoggedIn(context);
      case DECLINED -> throw unanswered(ErrorCode.DECLINED, result);
      case EXPIRED, ABANDONED -> throw unanswered(ErrorCode.TIMED_OUT, result);
      default -> throw unanswered(ErrorCode.HUMAN_REQUIRED, result);
    }
    Capture capture = StateCapture.of(context, account.env().origins());
    capture.leftOut().forEach(item -> LOG.info("The login of {} leaves out {}", account, item));
    if (capture.state().isEmpty()) {
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          "The person handed back, but %s left no cookie or storage for %s. Ask again."
              .formatted(account.env().origins(), account));
    }
    return new PersonLogin(capture.state(), options.device.client());
  }

  /** Hand back proves nothing, and a state that is not a login must not be cached. */
  private void requireLoggedIn(SessionContext context) {
    Verdict verdict = check.await(context, session.options().timeout);
    if (verdict != Verdict.IN) {
      throw check.failure(verdict, context, account);
    }
  }

  private String brief() {
    String who = account.user().equals("default") ? "" : " as " + account.username();
    return "Log in to %s (%s)%s.".formatted(account.env().adapter().name(), account.env().name(), who);
  }

  private UsherException unanswered(ErrorCode code, HandoffResult result) {
    return new UsherException(
        code,
        "A person was asked to log in %s, and the handoff ended as %s. Open again to ask again."
            .formatted(account, result.status()));
  }
}
