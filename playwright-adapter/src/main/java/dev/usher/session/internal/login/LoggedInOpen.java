package dev.usher.session.internal.login;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import java.util.List;
import java.util.Optional;

/** One open of an account: get a login, show it to the app, and try once more if it is refused. */
public final class LoggedInOpen {
  private final LoginHost session;
  private final Account account;
  private final String url;
  private final LoginCheck check;
  private final List<PersonRung> people;

  public LoggedInOpen(LoginHost session, Account account, String url, People people) {
    this.session = session;
    this.account = account;
    this.url = url;
    check = new LoginCheck(account.env().adapter());
    this.people = people.rungs(new PersonRung.Open(session, account, check, this::showLogin));
  }

  private SessionContext showLogin() {
    SessionContext context = session.start(session.options().device(), session.options().state());
    session.navigate(url, WaitUntilState.DOMCONTENTLOADED);
    return context;
  }

  public void run() {
    Logins logins = session.logins();
    HeldLogin held = logins.hold(account, session.login().client(), List.copyOf(people));
    session.login().hold(held);
    // Whoever chose the path may have chosen one that switches to another user.
    boolean isHome = url.replaceFirst("/$", "").equals(account.env().app());
    Login login = isHome ? held.login() : held.learnUser(held.login());
    Verdict verdict = show(held, login);
    if (verdict != Verdict.IN && deservesAnother(held, login, verdict)) {
      Login refused = login;
      login = replace(held, refused);
      verdict = show(held, login);
      if (verdict == Verdict.OUT && descends(login, refused) && !personWasAsked()) {
        login = replace(held, login);
        verdict = show(held, login);
      }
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

  /** Each try has a context of its own, so nothing of a refused login is left in the session. */
  private Verdict show(HeldLogin held, Login login) {
    SessionSettings options = session.options();
    SessionContext context =
        session.start(
            held.personsClient().map(options.device()::as).orElse(options.device()),
            BrowserState.builder().add(options.state()).add(login.state()).build());
    session.login().keep(held, login, context);
    boolean marker = options.waitForLogin() && check.knowsLoggedIn();
    session.navigate(url, marker ? WaitUntilState.DOMCONTENTLOADED : WaitUntilState.LOAD);
    return options.waitForLogin() ? check.await(context, options.timeout()) : Verdict.IN;
  }

  /** A page may overwrite a login as it refuses it, and the cache may have heard of that. */
  private Login replace(HeldLogin held, Login refused) {
    Login latest = session.keeper().map(LoginKeeper::abandon).orElse(refused);
    session.login().stopKeeping();
    if (session.options().device().userAgent() == null) {
      // The first login began before the browser was up. An app may tie a login to a user agent.
      browsersUserAgent().ifPresent(held::appearAs);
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
    if (personWasAsked()) {
      return false;
    }
    // A page with neither marker may be the wrong page. Only if the adapter has no other way to see
    // a refusal is the login suspected, and then the server has the last word.
    return verdict == Verdict.OUT || (!check.knowsLoggedOut() && !held.loggedOut(asItIsNow(login)));
  }
}
