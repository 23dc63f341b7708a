package dev.usher.cli.internal.login;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.WebAddress;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.token.Account;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.grant.Client;

/** With {@code --headed}, the person that a login needs is the one in front of the window. */
final class LoginByHand {
  private LoginByHand() {}

  /** Shows the app until its {@code loggedIn} selector matches, then caches what the page holds. */
  static void cache(Invocation usher, SessionManager sessions, Account account, String loggedIn) {
    try (Session window = sessions.open(WebAddress.parse(account.env().app()).uri())) {
      usher.progress(account + " needs a person. Log in, in the browser's window.");
      Pages.visible(window.page(), loggedIn).waitFor(new Locator.WaitForOptions().setTimeout(0));
      BrowserLogin made =
          new BrowserLogin(window.capture(account.env().origins()).state(), Client.DEFAULT);
      Logins.of(usher.tokens()).adopt(account, Client.DEFAULT, made);
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN, "The login was not finished: " + Pages.reason(e));
    }
  }
}
