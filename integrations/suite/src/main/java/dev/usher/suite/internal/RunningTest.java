package dev.usher.suite.internal;

import static dev.usher.suite.internal.SuiteSettings.invalid;

import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.suite.TestBrowsers;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.WebDriver;

/** The browsers of one test. Thread-safe, and no open waits for another. */
public final class RunningTest implements TestBrowsers, AutoCloseable {
  private final TestRun run;
  private final @Nullable Managers hosts;
  private final Deque<Opened> opened = new ArrayDeque<>();
  private volatile @Nullable FrontendAdapter adapter;
  private boolean closed;

  /** The managers are an application's own, or null for the run's. */
  public RunningTest(TestRun run, @Nullable Managers hosts) {
    this.run = run;
    this.hosts = hosts;
  }

  private Managers managers() {
    if (hosts != null) {
      return hosts;
    }
    return adapter == null ? run.ofFile : run.ofCode;
  }

  private FrontendAdapter adapter() {
    return Optional.ofNullable(adapter).orElseGet(() -> managers().adapter());
  }

  @Override
  public TestBrowsers use(FrontendAdapter adapter) {
    this.adapter = adapter;
    return this;
  }

  @Override
  public Env env() {
    List<String> names = adapter().envs().stream().map(EnvSpec::name).toList();
    Optional<String> named = run.settings.text("usher.env");
    if (named.isEmpty() && names.size() != 1) {
      throw invalid("Choose one of the envs " + names + " in the test, or with -Dusher.env.");
    }
    return env(named.orElseGet(() -> names.get(0)));
  }

  @Override
  public Env env(String name) {
    return adapter().env(name);
  }

  @Override
  public Page page(String user, String path) {
    return page(env().user(user), path);
  }

  @Override
  public Page page(Account account, String path) {
    return session(account, path, options -> {}).page();
  }

  @Override
  public Session session(Account account, String path, Consumer<SessionOptions.Builder> change) {
    return session(account, path, 0, change);
  }

  /** The same, and keeps this many more like it loaded for the tests that follow. */
  public Session session(
      Account account, String path, int ahead, Consumer<SessionOptions.Builder> change) {
    SessionManager sessions = sessions();
    SessionOptions.Builder options = SessionOptions.builder();
    if (run.settings.flag("usher.trace", true)) {
      options.trace();
    }
    change.accept(options);
    Session session =
        add(new OpenedSession(sessions.open(account, path, options.build()))).session();
    if (ahead != 0) {
      sessions.openAhead(account, path, options.build(), ahead);
    }
    return session;
  }

  @Override
  public WebDriver driver(String user, String path) {
    return driver(env().user(user), path);
  }

  @Override
  public WebDriver driver(Account account, String path) {
    Artifact.SELENIUM.require();
    TokenManager tokens = tokens();
    return add(OpenedDriver.logIn(tokens, DriverLauncher.start(run.settings), true, account, path))
        .driver();
  }

  @Override
  public void logInDriver(WebDriver driver, String user, String path) {
    logInDriver(driver, env().user(user), path);
  }

  @Override
  public void logInDriver(WebDriver driver, Account account, String path) {
    Artifact.SELENIUM.require();
    add(OpenedDriver.logIn(tokens(), driver, false, account, path));
  }

  @Override
  public void logInPage(Page page, Account account, String path) {
    Artifact.PLAYWRIGHT.require();
    add(OpenedPage.logIn(tokens(), page, account, path));
  }

  @Override
  public TokenManager tokens() {
    return managers().tokens();
  }

  @Override
  public SessionManager sessions() {
    return managers().sessions();
  }

  private synchronized <T extends Opened> T add(T browser) {
    if (closed) {
      browser.close();
      throw new UsherException(
          ErrorCode.SESSION_CLOSED, "The test that these browsers belong to has ended.");
    }
    opened.add(browser);
    return browser;
  }

  static String uniqueName(Account account) {
    return account.user() + "-" + UUID.randomUUID().toString().substring(0, 8);
  }

  /**
   * Where a test's files go. Name it by class and method: a display name can hold a test's
   * arguments, passwords included.
   */
  public Path folder(String test) {
    String fallback = Files.isDirectory(Path.of("target")) ? "target/usher" : "build/usher";
    return Path.of(run.settings.text("usher.output").orElse(fallback))
        .toAbsolutePath()
        .resolve(Evidence.fileName(test));
  }

  /**
   * Saves evidence of each open browser. What cannot be saved is added to the failure.
   *
   * @param report hears of each file, with its kind: {@code trace} or {@code screenshot}
   */
  public synchronized void failed(String test, Throwable failure, BiConsumer<String, Path> report) {
    Evidence evidence = new Evidence(folder(test), failure, report);
    opened.forEach(browser -> browser.saveTo(evidence));
  }

  /** Closes every browser, even if one fails to. */
  @Override
  public synchronized void close() {
    closed = true;
    if (!opened.isEmpty()) {
      try {
        opened.removeLast().close();
      } finally {
        close();
      }
    }
  }
}
