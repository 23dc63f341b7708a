package dev.usher.session.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.AccountCredentials;
import dev.usher.form.internal.FormNotes;
import dev.usher.form.internal.LoginExpiry;
import dev.usher.net.Origin;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.form.PrivateLogin;
import dev.usher.session.internal.form.PrivateLogin.Outcome;
import dev.usher.state.BrowserState;
import dev.usher.state.internal.StateSecrets;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.LoginForm;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.grant.Grant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rung that logs in through the app's own page, in a context that no agent sees.
 *
 * <p>That context is closed afterwards, unless the open is still waiting and has a {@link Use} for
 * it.
 */
final class FormRung implements Rung, AutoCloseable {
  /** Why a login's context is kept. */
  enum Use {
    /** The session's own page is the trial of the state. If that fails, the login goes on. */
    UNPROVEN,
    /** The login cannot be moved out of it. */
    LOGGED_IN,
    /** A person must go on from its page. */
    STOPPED
  }

  private record Kept(PrivateLogin login, Use use) {}

  private final LoginHost session;
  private final Account account;
  private final PrivateLogin.Means means;
  private final PrivateLogin.Route route;
  private final People people;

  private volatile boolean openIsTrial;
  private volatile boolean proved;
  private @Nullable Kept kept;
  private boolean openIsOver;

  FormRung(
      LoginHost session,
      Account account,
      LoginForm form,
      String url,
      LoginCheck check,
      People people) {
    this.people = people;
    this.session = session;
    this.account = account;
    var timeout = session.options().timeout();
    means =
        new PrivateLogin.Means(
            form,
            account.env().origins(),
            session::spareContext,
            (context, page, landmarks) -> check.holdsAt(context, page, landmarks, timeout),
            timeout);
    openIsTrial = session.options().waitForLogin();
    String app = account.env().app();
    route =
        form.start()
            .map(
                start ->
                    new PrivateLogin.Route(start.startsWith("/") ? app + start : start, url, url))
            .orElse(new PrivateLogin.Route(app, app, url));
    if (Origin.parse(route.start()).isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The login form of %s starts at a path with a leading /, or at an http or https URL."
              .formatted(account.env()));
    }
  }

  @Override
  public Optional<Grant> logIn(Climb climb) {
    Optional<PrivateLogin> unproven = remove(Use.UNPROVEN);
    if (unproven.isPresent()) {
      return Optional.of(resume(climb, unproven.get()));
    }
    return attempt(
        climb, login -> login.logIn(route).filter(sure -> openIsTrial), PrivateLogin::prove);
  }

  /** Goes on with a login whose state has failed in the session. No password is sent again. */
  private Grant resume(Climb climb, PrivateLogin login) {
    try {
      return finish(climb, login, unused -> Optional.empty(), PrivateLogin::lookAgain);
    } catch (UsherException e) {
      if (e.code() != ErrorCode.BAD_CREDENTIALS && e.code() != ErrorCode.LOCKED) {
        throw e;
      }
      // The first attempt is over, so another has to start the password's cool-down.
      return climb.withCredentials(
          user -> {
            user.typeInto(Origin.of(account.env().app()), "password");
            throw e;
          });
    }
  }

  private Optional<Grant> attempt(
      Climb climb,
      Function<PrivateLogin, Optional<Outcome>> unproven,
      Function<PrivateLogin, Outcome> proven) {
    session.login().conceal(climb.redactor());
    Optional<QuestionByLink> person = personAtHand(climb);
    boolean wentOn = false;
    try {
      Grant grant =
          climb.withCredentials(
              user -> {
                PrivateLogin login = new PrivateLogin(means, new AccountCredentials(account, user));
                person.ifPresent(login::asking);
                return finish(climb, login, unproven, proven);
              });
      wentOn = true;
      return Optional.of(grant);
    } finally {
      if (person.isPresent()) {
        person.get().end(wentOn);
      }
    }
  }

  /** Nobody is disturbed for a renewal in the background. */
  private synchronized Optional<QuestionByLink> personAtHand(Climb climb) {
    return Optional.ofNullable(people.handoffs())
        .filter(unused -> !openIsOver)
        .map(handoffs -> new QuestionByLink(session, handoffs, people.waiter(), climb.redactor()));
  }

  /** Logs a user in under the account's lock, goes on in that context, and caches nothing. */
  void once(Account user, Consumer<PrivateLogin> then) {
    Rung rung =
        climb ->
            Optional.of(
                climb.withCredentials(
                    guarded -> {
                      try (PrivateLogin login =
                          new PrivateLogin(means, new AccountCredentials(user, guarded))) {
                        Outcome outcome = login.logInHere(route.start());
                        then.accept(login);
                        return climb.byUsher(
                            new BrowserLogin(
                                outcome.state(), climb.client(), outcome.notes().toMap()));
                      }
                    }));
    session.logins().logInOnce(user, session.login().client(), rung);
  }

  private Grant finish(
      Climb climb,
      PrivateLogin login,
      Function<PrivateLogin, Optional<Outcome>> unproven,
      Function<PrivateLogin, Outcome> proven) {
    Use use = null;
    try {
      Optional<Outcome> quick = unproven.apply(login);
      Outcome outcome = quick.orElseGet(() -> proven.apply(login));
      proved = quick.isEmpty();
      if (!outcome.notes().movable()) {
        StateSecrets.addTo(climb.redactor(), login.state());
      }
      use = quick.isPresent() ? Use.UNPROVEN : outcome.notes().movable() ? null : Use.LOGGED_IN;
      BrowserState state = outcome.state();
      Grant grant = climb.byUsher(new BrowserLogin(state, climb.client(), outcome.notes().toMap()));
      return LoginExpiry.of(state).map(grant::endingBy).orElse(grant);
    } catch (UsherException e) {
      use = e.code() == ErrorCode.HUMAN_REQUIRED ? Use.STOPPED : null;
      throw e;
    } finally {
      keep(login, use);
    }
  }

  /** A state has failed in the session, so the next must be tried before anyone is given it. */
  void doubt() {
    openIsTrial = false;
  }

  /**
   * Whether this login, and any that the ladder would make, holds only away from the asked page.
   */
  boolean cannotShare(Login login) {
    return means.form().start().isEmpty() && FormNotes.of(login).isBoundAwayFrom(route.asked());
  }

  /** Whether this open has made a login, and has seen it work in a fresh context. */
  boolean hasProved() {
    return proved;
  }

  /**
   * A context that is logged in by itself, and as near to the page that was asked for as it gets.
   */
  SessionContext ownLogin() {
    boolean hasStart = means.form().start().isPresent();
    boolean endsWhereAsked = hasStart || FormNotes.isSame(route.start(), route.asked());
    Optional<SessionContext> ready = endsWhereAsked ? take(Use.LOGGED_IN) : Optional.empty();
    if (ready.isPresent()) {
      return ready.get();
    }
    String start = hasStart ? route.start() : route.asked();
    Rung here = climb -> attempt(climb, login -> Optional.empty(), login -> login.logInHere(start));
    session.logins().logInOnce(account, session.login().client(), here);
    return take(Use.LOGGED_IN).orElseThrow();
  }

  /** The context that the last attempt left open for this use, which is then the caller's. */
  Optional<SessionContext> take(Use use) {
    return remove(use).map(PrivateLogin::release);
  }

  private synchronized Optional<PrivateLogin> remove(Use use) {
    Optional<PrivateLogin> found =
        Optional.ofNullable(kept).filter(it -> it.use() == use).map(Kept::login);
    found.ifPresent(unused -> kept = null);
    return found;
  }

  private synchronized void keep(PrivateLogin login, @Nullable Use use) {
    discardKept();
    if (use != null && !openIsOver) {
      kept = new Kept(login, use);
    } else {
      session.inBackground(login::close);
    }
  }

  private synchronized void discardKept() {
    if (kept != null) {
      session.inBackground(kept.login()::close);
      kept = null;
    }
  }

  /** The open has ended. The rung goes on renewing the login, and keeps no more contexts. */
  @Override
  public synchronized void close() {
    openIsOver = true;
    doubt();
    discardKept();
  }
}
