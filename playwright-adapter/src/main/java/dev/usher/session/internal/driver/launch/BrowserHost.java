package dev.usher.session.internal.driver.launch;

import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.RequestInterceptor;
import dev.usher.session.internal.driver.router.RunningBrowser;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One browser that sessions share. It starts on first use, and again if it dies. */
public final class BrowserHost implements AutoCloseable {
  private static final Duration CLOSING = Duration.ofSeconds(30);

  private final Driver driver;
  private final BrowserSource source;
  private @Nullable Guarded current;

  private record Guarded(RunningBrowser running, RequestInterceptor interceptor, Path scratch) {}

  BrowserHost(Driver driver, BrowserSource source) {
    this.driver = driver;
    this.source = source;
  }

  /**
   * Starts the browser unless it is running.
   *
   * @throws dev.usher.UsherException {@code browser_unavailable}, with what to do about it
   */
  public void start() {
    browser();
  }

  /** A new session's share of the browser, which is started if need be. */
  public SessionConnection connect(CallObserver observer) {
    Guarded guarded = browser();
    Optional<String> fenceFault = driver.prove(() -> connect(guarded, CallObserver.NONE));
    SessionConnection connection = connect(guarded, observer);
    fenceFault.ifPresent(connection.fence()::distrust);
    return connection;
  }

  private SessionConnection connect(Guarded guarded, CallObserver observer) {
    return new SessionConnection(
        guarded.running(), guarded.interceptor(), observer, driver.settings, guarded.scratch());
  }

  private synchronized Guarded browser() {
    if (current == null || !current.running().isAlive()) {
      Driver.Running started = driver.start();
      RunningBrowser opened = source.open(started.playwright());
      started.process().noteBrowsers();
      if (source.isLaunched()) {
        Heartbeat.watchLocal(opened, started.process(), driver.settings.silence());
      }
      current =
          new Guarded(
              opened, new RequestInterceptor(opened.browser()), started.process().scratch());
    }
    return current;
  }

  /** Ends the browser, or disconnects from one that is not ours. The next use starts it again. */
  @Override
  public synchronized void close() {
    if (current != null) {
      Futures.settles(current.running().disconnect().get(), CLOSING);
      current = null;
    }
  }
}
