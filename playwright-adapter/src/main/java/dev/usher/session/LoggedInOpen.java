package dev.usher.session;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.session.LoginCheck.Verdict;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import org.jspecify.annotations.Nullable;

/** One open of an account: get a login, show it to the app, and try once more if it is refused. */
final class LoggedInOpen {
  private final ManagedSession session;
  private final Account account;
  private final String url;
  private final LoginCheck check;
  private final @Nullable PersonRung person;

  LoggedInOpen(ManagedSession session, Account account, String url, People people) {
    this.session = session;
    this.account = account;
    this.url = url;
    check = new LoginCheck(account.env().adapter());
    person = people.isNobody() ? null : new PersonRung(people, session, account, url, check);
  }

  void run() {
    Logins logins = session.shared().logins();
    HeldLogin held = logins.hold(account, session.login().client(), person);
    session.login().hold(held);
    Login login = held.login();
    Verdict verdict = show(held, login);
    if (verdict != Verdict.IN && deservesAnother(held, login, verdict)) {
      session.login().stopKeeping();
      login = held.replace(login);
      verdict = show(held, login);
    }
    if (verdict == Verdict.OUT) {
      held.loggedOut(login);
    }
    if (verdict != Verdict.IN) {
      throw check.failure(verdict, session.context(), account);
    }
    session.keeper().ifPresent(LoginKeeper::confirm);
  }

  /** Each try has a context of its own, so nothing of a refused login is left in the session. */
  private Verdict show(HeldLogin held, Login login) {
    SessionOptions options = session.options();
    SessionContext context =
        session.start(
            held.personsClient().map(options.device::as).orElse(options.device),
            BrowserState.builder().add(options.state).add(login.state()).build());
    session.login().keep(held, login, context);
    boolean marker = options.waitForLogin && check.knowsLoggedIn();
    session.navigate(url, marker ? WaitUntilState.DOMCONTENTLOADED : WaitUntilState.LOAD);
    return options.waitForLogin ? check.await(context, options.timeout) : Verdict.IN;
  }

  private boolean deservesAnother(HeldLogin held, Login login, Verdict verdict) {
    if (person != null && person.wasAsked()) {
      return false;
    }
    // A page with neither marker may be the wrong page. Only if the adapter has no other way to see
    // a refusal is the login suspected, and then the server has the last word.
    return verdict == Verdict.OUT || (!check.knowsLoggedOut() && !held.loggedOut(login));
  }
}
