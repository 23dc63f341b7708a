package dev.usher.session.internal.login;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.session.internal.context.CapturedState;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.context.StateCapture;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.share.LoginAsk;
import dev.usher.share.LoginRequest;
import dev.usher.share.ShareClient;
import dev.usher.share.SharedLogin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.grant.Grant;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The last rung of the ladder: a person logs in, in their own browser if one is paired, and
 * otherwise by taking over the very session that is being opened.
 */
final class PersonRung implements Rung {
  private static final Logger LOG = LoggerFactory.getLogger(PersonRung.class);
  private static final Duration POLL = Duration.ofSeconds(2);

  private final People people;
  private final LoginHost session;
  private final Account account;
  private final String url;
  private final LoginCheck check;
  private volatile boolean asked;

  PersonRung(People people, LoginHost session, Account account, String url, LoginCheck check) {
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
  public boolean needsPerson() {
    return true;
  }

  @Override
  public Optional<Grant> logIn(Climb climb) {
    return Optional.of(climb.byPerson(ask(climb.reason())));
  }

  private BrowserLogin ask(UsherException reason) {
    asked = true;
    ShareClient sharing = people.sharing();
    HandoffClient handoffs = people.handoffs();
    if (sharing != null && sharing.isPaired()) {
      return bySharing(sharing);
    }
    if (handoffs != null) {
      return byTakeover(handoffs, reason);
    }
    throw new UsherException(
        ErrorCode.HUMAN_REQUIRED,
        "A person must log in " + account + ", and no browser is paired. Run `usher share pair`.",
        reason);
  }

  private BrowserLogin bySharing(ShareClient sharing) {
    LoginRequest request =
        sharing.request(
            LoginAsk.forOrigins(account.env().origins())
                .startAt(URI.create(account.env().app()))
                .label(brief())
                .account(account.toString())
                .build());
    Optional<SharedLogin> answer = Optional.empty();
    while (answer.isEmpty()) {
      // If the session is closed the request stays open, and the next open resumes it.
      session.throwIfEnded();
      answer = request.poll(POLL);
    }
    SharedLogin shared = answer.get();
    SessionSettings options = session.options();
    session.start(
        options.device().as(SharedLogins.clientOf(shared)),
        BrowserState.builder().add(options.state()).add(shared.state()).build());
    return SharedLogins.prove(session, shared, account, account.env().app());
  }

  private BrowserLogin byTakeover(HandoffClient handoffs, UsherException reason) {
    SessionSettings options = session.options();
    SessionContext context = session.start(options.device(), options.state());
    session.navigate(url, WaitUntilState.DOMCONTENTLOADED);
    Handoff handoff = handoffs.takeover(session.agent(), brief() + " Then press Hand back.");
    if (handoff.link().isPresent()) {
      handoff.forceRelease();
      handoff.claim();
      throw new UsherException(
          ErrorCode.HUMAN_REQUIRED,
          "A person must log in %s, and none could be reached: %s"
              .formatted(
                  account,
                  handoff.deliveryFailure().orElse("the HandoffClient has no notifier. Add one.")),
          reason);
    }
    HandoffResult result = handoff.await();
    // The outcome is this open's to act on, not the host's handler's.
    handoff.claim();
    session.throwIfEnded();
    switch (result.status()) {
      case DONE -> requireLoggedIn(context);
      case DECLINED -> throw unanswered(ErrorCode.DECLINED, result);
      case EXPIRED, ABANDONED -> throw unanswered(ErrorCode.TIMED_OUT, result);
      default -> throw unanswered(ErrorCode.HUMAN_REQUIRED, result);
    }
    CapturedState capture = StateCapture.of(context, account.env().origins());
    capture.leftOut().forEach(item -> LOG.info("The login of {} leaves out {}", account, item));
    if (capture.state().isEmpty()) {
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          "The person handed back, but %s left no cookie or storage for %s. Ask again."
              .formatted(account.env().origins(), account));
    }
    return new BrowserLogin(capture.state(), options.device().client());
  }

  /** Hand back proves nothing, and a state that is not a login must not be cached. */
  private void requireLoggedIn(SessionContext context) {
    Verdict verdict = check.awaitLoggedIn(context, session.options().timeout());
    if (verdict != Verdict.IN) {
      throw check.failure(verdict, context, account);
    }
  }

  private String brief() {
    String who = account.user().equals("default") ? "" : " as " + account.username();
    return "Log in to %s (%s)%s."
        .formatted(account.env().adapter().name(), account.env().name(), who);
  }

  private UsherException unanswered(ErrorCode code, HandoffResult result) {
    return new UsherException(
        code,
        "A person was asked to log in %s, and the handoff ended as %s. Open again to ask again."
            .formatted(account, result.status()));
  }
}
