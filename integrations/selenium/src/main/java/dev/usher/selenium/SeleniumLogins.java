package dev.usher.selenium;

import dev.usher.UsherException;
import dev.usher.borrowed.internal.BorrowedLogin;
import dev.usher.selenium.internal.DriverLogin;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.time.Duration;
import org.openqa.selenium.WebDriver;

/**
 * Logs in a {@link WebDriver} of your own, which may be Selenide's.
 *
 * <pre>{@code
 * SeleniumLogins.of(tokens).logIn(driver, shop.env("staging").user("alice"), "/orders");
 * }</pre>
 *
 * <p>Logins come from the token manager's cache, under its locks. A renewal is written into the
 * browser from a background thread, which navigates nowhere. WebDriver cannot add headers to
 * requests, and no person can be asked or take over.
 *
 * <p>Immutable and thread-safe.
 */
public final class SeleniumLogins {
  private final TokenManager tokens;
  private final Duration timeout;

  private SeleniumLogins(TokenManager tokens, Duration timeout) {
    this.tokens = tokens;
    this.timeout = timeout;
  }

  /** Takes logins from this manager. */
  public static SeleniumLogins of(TokenManager tokens) {
    return new SeleniumLogins(tokens, BorrowedLogin.TIMEOUT);
  }

  /** A copy that gives a page this long to show as logged in. The default is 30 s. */
  public SeleniumLogins timeout(Duration timeout) {
    return new SeleniumLogins(tokens, BorrowedLogin.checked(timeout));
  }

  /**
   * Logs the browser in, and returns once its current tab shows as logged in. If that shows as
   * logged out, this logs in once more. An earlier login of Usher's on the same origins is removed
   * first, with all else that the browser holds for them, so one driver can serve user after user.
   *
   * @param path what follows the env's app URL, or a whole URL on one of the env's origins
   * @throws UsherException {@code not_logged_in} if the page still does not show as logged in,
   *     {@code unreachable} if it does not load, {@code invalid_config} if the adapter injects a
   *     header, or any code of {@link TokenManager#login}
   */
  public void logIn(WebDriver driver, Account account, String path) {
    DriverLogin.open(tokens, driver, account, path, timeout);
  }

  /**
   * Stops renewing the driver's logins, and leaves the browser as it is. Without this, renewal
   * stops when it first finds that the driver has quit.
   */
  public void release(WebDriver driver) {
    DriverLogin.release(driver);
  }
}
