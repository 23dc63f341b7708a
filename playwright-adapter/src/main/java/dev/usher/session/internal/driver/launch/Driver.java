package dev.usher.session.internal.driver.launch;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.session.internal.driver.install.PlaywrightInternals;
import dev.usher.session.internal.driver.router.ConnectionSettings;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One Playwright driver for any number of browsers. It starts on first use, and again if it dies.
 */
public final class Driver implements AutoCloseable {
  private static final Duration STARTING = Duration.ofSeconds(60);

  /** A started driver, and its {@code Playwright} object. */
  public record Running(DriverProcess process, RemoteObject playwright) {}

  final ConnectionSettings settings;

  private @Nullable Running running;
  private boolean closed;

  private final Object proving = new Object();
  private boolean proved;
  private Optional<String> fenceFault = Optional.empty();

  public Driver() {
    this(ConnectionSettings.STANDARD);
  }

  public Driver(ConnectionSettings settings) {
    this.settings = settings;
  }

  /** A browser on this driver. Nothing is started yet. */
  public BrowserHost host(BrowserSource source) {
    return new BrowserHost(this, source);
  }

  public synchronized Running start() {
    if (closed) {
      throw new UsherException(ErrorCode.SESSION_CLOSED, "The session manager is closed.");
    }
    if (running == null || !running.process().router.isAlive()) {
      PlaywrightInternals.check(DriverFiles.version());
      try {
        running = launch();
      } catch (UsherException e) {
        if (e.code() != ErrorCode.BROWSER_UNAVAILABLE || !DriverFiles.repair()) {
          throw e;
        }
        running = launch();
      }
    }
    return running;
  }

  /**
   * Runs the self-test, once, if this version of Playwright needs one.
   *
   * @return why no person may take over, if that is so
   */
  Optional<String> prove(Supplier<SessionConnection> connections) {
    synchronized (proving) {
      if (!proved) {
        String version = DriverFiles.version();
        fenceFault =
            PlaywrightInternals.isTested(version)
                ? Optional.empty()
                : SelfTest.run(version, connections);
        proved = true;
      }
      return fenceFault;
    }
  }

  private Running launch() {
    DriverProcess process = new DriverProcess(settings);
    try {
      Running started = new Running(process, initialize(process.router.root));
      Heartbeat.watchDriver(process, settings.silence());
      return started;
    } catch (RuntimeException e) {
      process.close();
      throw e;
    }
  }

  static RemoteObject initialize(RemoteObject root) {
    CompletableFuture<Message> call = root.call("initialize", Json.object("sdkLanguage", "java"));
    return Futures.await(call, STARTING, "starting Playwright's driver").object("playwright");
  }

  /** Ends every link, and waits for the browsers and the driver to exit. */
  @Override
  public synchronized void close() {
    closed = true;
    if (running != null) {
      running.process().router.closeLinks();
      running.process().close();
      running = null;
    }
  }
}
