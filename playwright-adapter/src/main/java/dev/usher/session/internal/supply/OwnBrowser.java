package dev.usher.session.internal.supply;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.driver.launch.BrowserHost;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.launch.Driver;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A browser that serves one session, through all its contexts, and ends with it. */
public final class OwnBrowser implements BrowserSupply.ContextSource {
  /**
   * A browser that is the session's to use.
   *
   * @param giveBack runs once, whether or not the browser was ever reached
   */
  public record Loan(BrowserSource source, @Nullable Secret liveUrl, Runnable giveBack) {
    public static Loan of(BrowserSource source) {
      return new Loan(source, null, () -> {});
    }
  }

  private record Held(Loan loan, BrowserHost host) {}

  private final Driver driver;
  private final Supplier<Loan> lender;
  private volatile @Nullable Held held;
  private boolean released;

  public OwnBrowser(Driver driver, Supplier<Loan> lender) {
    this.driver = driver;
    this.lender = lender;
  }

  @Override
  public SessionContext take(Device device) {
    Held browser = hold();
    return SessionContext.create(browser.host(), device);
  }

  /** A release waits for this, so a browser that arrives after its session closed is not lost. */
  private synchronized Held hold() {
    if (released) {
      throw new UsherException(ErrorCode.SESSION_CLOSED, "The session was closed as it opened.");
    }
    Held browser = held;
    if (browser == null) {
      Loan loan = lender.get();
      BrowserHost host = driver.host(loan.source().once());
      browser = new Held(loan, host);
      held = browser;
      host.start();
    }
    return browser;
  }

  @Override
  public Optional<Secret> liveUrl() {
    return Optional.ofNullable(held)
        .flatMap(browser -> Optional.ofNullable(browser.loan().liveUrl()));
  }

  @Override
  public synchronized void release() {
    released = true;
    Held browser = held;
    held = null;
    if (browser != null) {
      try {
        browser.host().close();
      } finally {
        browser.loan().giveBack().run();
      }
    }
  }
}
