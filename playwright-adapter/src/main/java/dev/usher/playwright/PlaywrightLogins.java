package dev.usher.playwright;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.usher.UsherException;
import dev.usher.borrowed.internal.BorrowedLogin;
import dev.usher.playwright.internal.ContextLogin;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.time.Duration;

/**
 * Logs in a {@link BrowserContext} of your own, on Playwright 1.52 or newer.
 *
 * <pre>{@code
 * Page page = PlaywrightLogins.of(tokens).logIn(context, shop.env("staging").user("alice"), "/orders");
 * }</pre>
 *
 * <p>Logins come from the token manager's cache, under its locks, and are renewed until the context
 * closes. Nothing is redacted from your own traces, and no person can be asked or take over.
 *
 * <p>Immutable and thread-safe. Call it on the thread that uses the context.
 */
public final class PlaywrightLogins {
  private final TokenManager tokens;
  private final Duration timeout;

  private PlaywrightLogins(TokenManager tokens, Duration timeout) {
    this.tokens = tokens;
    this.timeout = timeout;
  }

  /** Takes logins from this manager. */
  public static PlaywrightLogins of(TokenManager tokens) {
    return new PlaywrightLogins(tokens, BorrowedLogin.TIMEOUT);
  }

  /** A copy that gives a page this long to load, and to show as logged in. The default is 30 s. */
  public PlaywrightLogins timeout(Duration timeout) {
    return new PlaywrightLogins(tokens, BorrowedLogin.checked(timeout));
  }

  /** Opens a new page in the context, as {@link #logIn(Page, Account, String)} describes. */
  public Page logIn(BrowserContext context, Account account, String path) {
    Page page = context.newPage();
    try {
      logIn(page, account, path);
      return page;
    } catch (RuntimeException e) {
      page.close();
      throw e;
    }
  }

  /**
   * Logs the page's context in, and returns once the page shows as logged in. If it shows as logged
   * out, this logs in once more. An earlier login of Usher's on the same origins is removed first,
   * with all else that the context holds for them.
   *
   * @param path what follows the env's app URL, or a whole URL on one of the env's origins
   * @throws UsherException {@code not_logged_in} if the page still does not show as logged in,
   *     {@code unreachable} if it does not load, or any code of {@link TokenManager#login}
   */
  public void logIn(Page page, Account account, String path) {
    ContextLogin.open(tokens, page, account, path, timeout);
  }
}
