package dev.usher.session.internal.login;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.Landmarks;
import dev.usher.form.internal.LoginProbe;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.form.WatchedPages;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.credential.CredentialRule;
import dev.usher.token.internal.grant.Client;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Catches a wrong password that an adapter's rules took for a login. Left alone, it would be sent
 * again at each open, until the account is locked.
 */
record NewLoginCheck(LoginHost session, Account account, LoginCheck check) {
  /**
   * Whether steps have just made this login, and the app's own first page turns it away.
   *
   * @param verdict what the markers say of the page that the session is on
   * @param isHome whether that is the first page. Another may be closed to this user.
   */
  boolean turnsAway(Login login, Verdict verdict, boolean isHome, Supplier<String> home) {
    if (!session.options().waitForLogin() || !session.logins().isNewBySteps(login)) {
      return false;
    }
    boolean isUnjudged = verdict == Verdict.UNKNOWN || (!check.exists() && !check.probes());
    if (verdict != Verdict.OUT && !(isUnjudged && showsForm(session.context(), false))) {
      return false;
    }
    boolean hadBrowsersAgent = TokenAccess.get().grant(login).client().userAgent() != null;
    return (isHome && hadBrowsersAgent) || isOutAt(home.get(), login);
  }

  /** An app may tie a login to a user agent, so the trial has the one that the steps had. */
  private boolean isOutAt(String home, Login login) {
    String agent =
        Objects.requireNonNullElse(
            TokenAccess.get().grant(login).client().userAgent(), Client.OWN_USER_AGENT);
    SessionSettings options = session.options();
    try (SessionContext trial =
        session.spareContext(options.device().as(new Client(null, agent, null, null)))) {
      trial.inject(BrowserState.builder().add(options.state()).add(login.state()).build());
      trial.navigate(home, WaitUntilState.LOAD);
      return check.knowsLoggedOut()
          ? check.await(trial, options.timeout()) == Verdict.OUT
          : showsForm(trial, true);
    } catch (UsherException e) {
      if (e.code() == ErrorCode.UNREACHABLE) {
        return false;
      }
      throw e;
    }
  }

  private boolean showsForm(SessionContext context, boolean patient) {
    Predicate<String> own = url -> CredentialRule.objection(account, url).isEmpty();
    try (WatchedPages pages = new WatchedPages(context)) {
      return new LoginProbe(pages, account.username(), own, Landmarks.NONE).showsLoginForm(patient);
    }
  }

  /**
   * Starts the cool-down, and gives the error.
   *
   * @param vouched whether the server gave a token for the login, or honours it
   */
  UsherException refusal(Login login, boolean vouched) {
    ErrorCode code = vouched ? ErrorCode.NOT_LOGGED_IN : ErrorCode.BAD_CREDENTIALS;
    session.logins().coolDown(login, code);
    String shown =
        account
            .env()
            .adapter()
            .loggedOut()
            .map(it -> "the loggedOut marker " + it)
            .orElse("a login form");
    String advice =
        vouched
            ? "The server seems to accept the login, so check the adapter's inject and landing with `usher check --fresh`."
            : "The password is probably wrong, and the adapter's rules took the refusal for a success. If it is right, check the adapter's inject and landing with `usher check --fresh`.";
    return new UsherException(
        code, "%s has just logged in, but the app shows %s. %s".formatted(account, shown, advice));
  }
}
