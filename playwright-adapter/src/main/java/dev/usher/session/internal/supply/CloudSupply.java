package dev.usher.session.internal.supply;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.launch.BrowserSource;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rents a cloud browser for each session, and sees to it that each is stopped. */
public final class CloudSupply implements BrowserSupply {
  private static final Logger LOG = LoggerFactory.getLogger(CloudSupply.class);
  private static final RetryPolicy<Boolean> UNTIL_STOPPED =
      RetryPolicy.<Boolean>builder()
          .handleResult(false)
          .withBackoff(Duration.ofMillis(500), Duration.ofMinutes(1))
          .withMaxRetries(-1)
          .build();
  private static final RetryPolicy<Boolean> AT_CLOSE =
      RetryPolicy.builder(UNTIL_STOPPED.getConfig()).withMaxAttempts(3).build();

  private final BrowserUseApi api;
  private final boolean embedLiveView;
  private final Means means;
  private final Thread atExit = Threads.named("cloud-exit").newThread(this::stopAll);

  /** The browsers that are not known to have stopped, and when the provider will end each. */
  private final Map<String, Instant> running = new ConcurrentHashMap<>();

  public CloudSupply(BrowserUseApi api, boolean embedLiveView, Means means) {
    this.api = api;
    this.embedLiveView = embedLiveView;
    this.means = means;
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  @Override
  public ContextSource contextSource() {
    return new OwnBrowser(means.driver(), this::rent);
  }

  private OwnBrowser.Loan rent() {
    BrowserUseApi.Created browser = api.create();
    running.put(browser.id(), means.clock().instant().plus(api.lifetime()));
    Runnable stop = () -> keepStopping(browser.id());
    Optional<URI> cdp = EndpointUrls.parse(browser.cdpUrl().reveal(), EndpointUrls.SCHEMES);
    if (cdp.isEmpty()) {
      stop.run();
      throw BrowserUseApi.unavailable("started a browser with no CDP URL. Try again.");
    }
    Secret live = browser.liveUrl();
    boolean shown = embedLiveView && EndpointUrls.parse(live.reveal(), Set.of("https")).isPresent();
    BrowserSource source = BrowserSource.overCdp(cdp.get(), Map.of(), "Browser Use Cloud");
    return new OwnBrowser.Loan(source.watched(EndpointUrls.SILENCE), shown ? live : null, stop);
  }

  /** Tries once now, and then in the background for as long as the browser could be running. */
  private void keepStopping(String id) {
    if (!stop(id)) {
      Futures.ignore(Failsafe.with(UNTIL_STOPPED).with(means.workers()).getAsync(() -> stop(id)));
    }
  }

  /** Says whether there is no more to do. */
  private boolean stop(String id) {
    Instant end = running.get(id);
    if (end == null) {
      return true;
    }
    try {
      api.stop(id);
    } catch (UsherException e) {
      LOG.warn("A cloud browser is not stopped yet. {}", e.getMessage());
      if (means.clock().instant().isBefore(end)) {
        return false;
      }
    }
    running.remove(id);
    return true;
  }

  private void stopAll() {
    Futures.all(
            running.keySet().stream()
                .map(id -> Failsafe.with(AT_CLOSE).with(means.workers()).getAsync(() -> stop(id)))
                .toList())
        .join();
    // A browser's id can be part of its URLs, so it is not logged.
    if (!running.isEmpty()) {
      LOG.error(
          "{} cloud browsers could not be stopped, and are billed until their lifetime ends. Stop"
              + " them in Browser Use's dashboard.",
          running.size());
      running.clear();
    }
  }

  @Override
  public void close() {
    stopAll();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException e) {
      LOG.debug("The manager was closed as the JVM exited.");
    }
  }
}
