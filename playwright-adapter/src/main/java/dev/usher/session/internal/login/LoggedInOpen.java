package dev.usher.session.internal.login;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.form.internal.FormNotes;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateCookies;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.Login;
import dev.usher.token.LoginForm;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.StartUrl;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One open of an account: get a login, show it to the app, and try once more if it is refused. */
public final class LoggedInOpen {
  private final LoginHost session;
  private final Account account;
  private final String url;
  private final LoginCheck check;
  private final @Nullable FormRung form;
  private final List<PersonRung> people;
  private final BrowserState state;
  private final @Nullable LoginTie tie;

  public LoggedInOpen(LoginHost session, Account account, String url, People people) {
    this(session, account, url, people, session.options().state(), null);
  }

  /** Opens the first tab of a session that was parked, with the login as it is by now. */
  public static void resume(
      LoginHost session, Account account, String url, BrowserState state, LoginTie tie) {
    session.login().carryOn(tie);
    new LoggedInOpen(session, account, url, People.NOBODY, state, tie).run();
  }

  private LoggedInOpen(
      LoginHost session,
      Account account,
      String url,
      People people,
      BrowserState state,
      @Nullable LoginTie tie) {
    this.state = state;
    this.tie = tie;
    this.session = session;
    this.account = account;
    this.url = url;
    check = new LoginCheck(account);
    Optional<LoginForm> how = account.env().adapter().form(account);
    // A parked tab may have been anywhere, so it is no place to look for a form.
    String start = tie == null ? url : account.env().app();
    form = how.map(it -> new FormRung(session, account, it, start, check, people)).orElse(null);
    this.people = people.rungs(new PersonRung.Open(session, account, check, this::showLogin));
  }

  /** A person goes on from the very page at which the form rung stopped, if it did. */
  private SessionContext showLogin() {
    SessionSettings options = session.options();
    Optional<SessionContext> stopped =
        Optional.ofNullable(form).flatMap(rung -> rung.take(FormRung.Use.STOPPED));
    if (stopped.isPresent()) {
      return session.enter(stopped.get(), state);
    }
    SessionContext context = session.start(options.device(), state);
    session.navigate(url, WaitUntilState.DOMCONTENTLOADED);
    return context;
  }

  public void run() {
    try (form) {
      logInAndShow();
    }
  }

  private void logInAndShow() {
    Logins logins = session.logins();
    List<Rung> rungs = Stream.<Rung>concat(Stream.ofNullable(form), people.stream()).toList();
    HeldLogin held = logins.hold(account, session.login().client(), rungs);
    session.login().hold(held);
    // Whoever chose the path may have chosen one that switches to another user.
    boolean isHome = tie == null && url.replaceFirst("/$", "").equals(account.env().app());
    Login given = held.login();
    Login login = isHome ? given : held.learnUser(given);
    Verdict verdict = show(held, login);
    refuseIfFalse(held, given, verdict, false);
    if (verdict == Verdict.OUT && form != null && form.cannotShare(login)) {
      verdict = enterOwnLogin(form);
    }
    if (verdict != Verdict.IN && deservesAnother(held, login, verdict)) {
      Login refused = login;
      login = replace(held, refused);
      verdict = show(held, login);
      if (verdict == Verdict.OUT && descends(login, refused) && !personWasAsked()) {
        login = replace(held, login);
        verdict = show(held, login);
      }
      refuseIfFalse(held, login, verdict, true);
    }
    if (verdict == Verdict.OUT) {
      // Closing must not cache what a logged-out page has left in the login's place.
      session.keeper().ifPresent(LoginKeeper::retire);
      held.loggedOut(asItIsNow(login));
    }
    if (verdict != Verdict.IN) {
      throw check.failure(verdict, session.context(), account);
    }
    session.keeper().ifPresent(LoginKeeper::confirm);
  }

  /** A new login that the server vouches for gets a second try, with the browser's user agent. */
  private void refuseIfFalse(HeldLogin held, Login login, Verdict verdict, boolean isLastTry) {
    NewLoginCheck newLogins = new NewLoginCheck(session, account, check);
    if (!newLogins.turnsAway(login, verdict, url.equals(account.env().app()), () -> home(login))) {
      return;
    }
    boolean vouched = held.loggedOut(asItIsNow(login)) || login.bearer().isPresent();
    if (!vouched || isLastTry || verdict == Verdict.IN) {
      session.keeper().ifPresent(LoginKeeper::retire);
      throw newLogins.refusal(login, vouched);
    }
  }

  /** Each try has a context of its own, so nothing of a refused login is left in the session. */
  private Verdict show(HeldLogin held, Login login) {
    FormNotes notes = FormNotes.of(login);
    if (form != null && !notes.movable()) {
      return enterOwnLogin(form);
    }
    SessionSettings options = session.options();
    SessionContext context =
        session.start(
            held.personsClient().map(options.device()::as).orElse(options.device()),
            withLogin(login));
    LoginKeeper keeper = session.login().keep(held, login, context);
    Optional.ofNullable(tie).ifPresent(keeper::carryOn);
    String target = notes.target(url.equals(account.env().app()) ? home(login) : url);
    if (tie == null ? !options.waitForLogin() : !tie.showedLoggedIn()) {
      session.navigate(target, WaitUntilState.LOAD);
      return Verdict.IN;
    }
    return check.load(
        context,
        target,
        notes.landmarks(),
        until -> session.navigate(target, until),
        options.timeout());
  }

  /** A parked page may have added to the values of its login, which matters until that changes. */
  private BrowserState withLogin(Login login) {
    if (tie == null) {
      return BrowserState.builder().add(state).add(login.state()).build();
    }
    if (tie.digest().equals(LoginTie.digestOf(login))) {
      return BrowserState.builder().add(login.state()).add(state).build();
    }
    // A long cookie may now come in fewer chunks, and a spare one would spoil it.
    List<String> renewed = login.state().cookies().stream().map(StateCookies::family).toList();
    List<Cookie> others =
        state.cookies().stream().filter(it -> !renewed.contains(StateCookies.family(it))).toList();
    return BrowserState.builder()
        .add(StateCookies.replace(state, others))
        .add(login.state())
        .build();
  }

  /** A login that cannot be moved is made in what then becomes the session's context. */
  private Verdict enterOwnLogin(FormRung rung) {
    session.keeper().ifPresent(LoginKeeper::abandon);
    session.login().stopKeeping();
    SessionSettings options = session.options();
    SessionContext context = session.enter(rung.ownLogin(), state);
    boolean hasMarker = options.waitForLogin() && check.knowsLoggedIn();
    return hasMarker ? check.awaitLoggedIn(context, options.timeout()) : Verdict.IN;
  }

  /** With no path given, the adapter says where a session opens. */
  private String home(Login login) {
    Env env = account.env();
    return StartUrl.of(env, env.adapter().landing(login).orElse(""));
  }

  /** A page may overwrite a login as it refuses it, and the cache may have heard of that. */
  private Login replace(HeldLogin held, Login refused) {
    Login latest = session.keeper().map(LoginKeeper::abandon).orElse(refused);
    session.login().stopKeeping();
    if (session.options().device().userAgent() == null) {
      // The first login began before the browser was up. An app may tie a login to a user agent.
      browsersUserAgent().ifPresent(held::appearAs);
    }
    if (form != null) {
      form.doubt();
    }
    return held.replace(latest);
  }

  private Optional<String> browsersUserAgent() {
    SessionContext context = session.context();
    return context
        .currentPage()
        .map(PageHandle::cdp)
        .map(tab -> tab.thenCompose(cdp -> cdp.send("Browser.getVersion", Json.object())))
        .map(call -> Futures.await(call, session.options().timeout(), "reading the user agent"))
        .map(version -> Json.text(version, "userAgent"));
  }

  private Login asItIsNow(Login shown) {
    return session.keeper().map(LoginKeeper::login).orElse(shown);
  }

  /** Whether it is only what another page made of the refused login, and not yet a new one. */
  private static boolean descends(Login login, Login refused) {
    return login.cached() && login.expiresAt().equals(refused.expiresAt());
  }

  private boolean personWasAsked() {
    return people.stream().anyMatch(PersonRung::wasAsked);
  }

  private boolean deservesAnother(HeldLogin held, Login login, Verdict verdict) {
    if (personWasAsked() || (form != null && form.hasProved())) {
      return false;
    }
    if (check.probes()) {
      return verdict == Verdict.OUT;
    }
    // A page with neither marker may be the wrong page. Only if the adapter has no other way to see
    // a refusal is the login suspected, and then the server has the last word.
    return verdict == Verdict.OUT || (!check.knowsLoggedOut() && !held.loggedOut(asItIsNow(login)));
  }
}
