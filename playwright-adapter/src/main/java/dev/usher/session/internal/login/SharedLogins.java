package dev.usher.session.internal.login;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.context.StateCapture;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.share.SharedLogin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.grant.Client;
import java.time.ZoneId;
import java.util.Optional;

/** Tries a login that a person shared from their own browser, and tells them how it went. */
public final class SharedLogins {
  private SharedLogins() {}

  /** Moves a live session, whose state so far is {@code captured}, onto the shared login. */
  public static void load(LoginHost session, SharedLogin shared, BrowserState captured) {
    String here = session.context().page().url();
    SessionSettings options = session.options();
    Optional<Account> account =
        session.account().filter(each -> shared.origins().contains(Origin.of(each.env().app())));
    if (account.isPresent()) {
      session.keeper().ifPresent(LoginKeeper::retire);
    }
    session.moveTo(
        options.on(options.device().as(clientOf(shared))),
        BrowserState.builder().add(captured).add(shared.state()).build());
    if (account.isPresent()) {
      session.login().adopt(session, account.get(), prove(session, shared, account.get()));
    } else {
      String url = Origin.parse(here).isPresent() ? here : shared.origins().get(0) + "/";
      session.navigate(url, WaitUntilState.LOAD);
    }
  }

  static Client clientOf(SharedLogin shared) {
    return new Client(
        shared.proxy().orElse(null),
        shared.userAgent().orElse(null),
        shared.acceptLanguage().orElse(null),
        shared.timeZone().map(ZoneId::getId).orElse(null));
  }

  /** Loads the app in a context that has the login, reports, and returns what is fit to cache. */
  static BrowserLogin prove(LoginHost session, SharedLogin shared, Account account) {
    SessionContext context = session.context();
    LoginCheck check = new LoginCheck(account.env().adapter());
    session.navigate(account.env().app(), WaitUntilState.LOAD);
    Verdict verdict = check.await(context, session.options().timeout());
    if (verdict != Verdict.IN) {
      shared.reportFailed("The site did not show as logged in for the agent.");
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          "The login that was shared for %s does not work here; it may be tied to their address."
                  .formatted(account)
              + " Ask again: the next request goes through the relay's proxy if it has one.");
    }
    shared.reportWorked();
    // Not the state as it was shared: the page may have rotated a token while it loaded.
    return new BrowserLogin(StateCapture.of(context, shared.origins()).state(), clientOf(shared));
  }
}
