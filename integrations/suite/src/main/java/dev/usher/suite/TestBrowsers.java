package dev.usher.suite;

import com.microsoft.playwright.Page;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.util.function.Consumer;
import org.openqa.selenium.WebDriver;

/**
 * Opens logged-in browsers for one test. Each call opens a new, isolated one. They close when the
 * test ends, and leave evidence if it failed. Only Usher implements it.
 *
 * <pre>{@code
 * Page alice = browsers.page("alice", "/orders");
 * WebDriver dana = browsers.driver(browsers.env().user(UserSpec.named("dana").password(made)), "/");
 * }</pre>
 *
 * <p>Pages and sessions need {@code usher-playwright-adapter}, and drivers need {@code
 * usher-selenium}. A path is what follows the env's app URL.
 */
public interface TestBrowsers {
  /** Has the rest of this test use an adapter made in code, in place of the suite's file. */
  TestBrowsers use(FrontendAdapter adapter);

  /** The env that the {@code usher.env} setting names, or else the adapter's only one. */
  Env env();

  /** An env of this test's adapter. */
  Env env(String name);

  /** Opens a page as a user of {@link #env()}. */
  Page page(String user, String path);

  /** Opens a page as any account, such as one that the test has just made. */
  Page page(Account account, String path);

  /** Opens a session, after editing the options that a page would get. */
  Session session(Account account, String path, Consumer<SessionOptions.Builder> options);

  /** Starts the browser that the {@code usher.webdriver} setting names, as a user of the env. */
  WebDriver driver(String user, String path);

  /** Starts the browser that the {@code usher.webdriver} setting names, as any account. */
  WebDriver driver(Account account, String path);

  /** Logs in a driver of your own, such as Selenide's. It leaves evidence too, but is not quit. */
  void logInDriver(WebDriver driver, String user, String path);

  /** Logs in a driver of your own as any account. */
  void logInDriver(WebDriver driver, Account account, String path);

  /** Logs in a Playwright page of your own. It leaves evidence too, but is not closed. */
  void logInPage(Page page, Account account, String path);

  /** The manager that the run's tests share. Do not close it. */
  TokenManager tokens();

  /** The manager that the run's tests share. Close what you open with it, but not the manager. */
  SessionManager sessions();
}
