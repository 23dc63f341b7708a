package dev.usher.session.internal.supply;

import dev.usher.secret.Secret;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.launch.Driver;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Executor;

/** One manager's browsers, as its {@code Browsers} describe them. */
public interface BrowserSupply {
  /**
   * What the manager lends to its supply.
   *
   * @param local how a browser on this machine is started
   * @param warm how many unused contexts a shared browser keeps
   */
  record Means(Driver driver, BrowserSource local, int warm, Executor workers, Clock clock) {
    public WarmPool share(BrowserSource source) {
      return new WarmPool(driver.host(source), warm, workers);
    }
  }

  /** Where one session gets its contexts, from its open to its end. */
  @FunctionalInterface
  interface ContextSource {
    SessionContext take(Device device);

    /** The provider's own view of the browser, if a person is to be shown it. */
    default Optional<Secret> liveUrl() {
      return Optional.empty();
    }

    /** Gives up whatever only this session used. It does not throw. */
    default void release() {}
  }

  /** A context source for a new session. Nothing is started until it is used. */
  ContextSource contextSource();

  /** Gets a shared browser ready while a login runs. It may block, and may fail. */
  default void start() {}

  /** As {@link WarmPool#refill}. */
  default void refill(Device device) {}

  /** Called once every session has ended. */
  default void close() {}
}
