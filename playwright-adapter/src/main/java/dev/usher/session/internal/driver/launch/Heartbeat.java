package dev.usher.session.internal.driver.launch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.session.internal.driver.router.RunningBrowser;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Gives up on a remote browser that has fallen silent. A machine that is lost closes no connection,
 * and a server keeps its callers' timeouts itself, so they would otherwise wait for ever.
 */
final class Heartbeat {
  private static final int BEATS_PER_LIMIT = 4;

  private final RunningBrowser running;
  private final long limitMillis;

  private Heartbeat(RunningBrowser running, Duration limit) {
    this.running = running;
    this.limitMillis = limit.toMillis();
  }

  /** Watches for as long as the browser lives. */
  static void start(RunningBrowser running, Duration limit) {
    Heartbeat heartbeat = new Heartbeat(running, limit);
    heartbeat.expect(
        running.browser().call("newBrowserCDPSession", new JsonObject()),
        opened -> heartbeat.beat(opened.object("session")));
  }

  private void beat(RemoteObject session) {
    JsonObject question = Json.object("method", "Browser.getVersion");
    CompletableFuture.delayedExecutor(
            limitMillis / BEATS_PER_LIMIT, MILLISECONDS, Futures.CALLBACKS)
        .execute(() -> expect(session.call("send", question), answer -> beat(session)));
  }

  /** A call that fails outright means a closed connection, which the router sees for itself. */
  private void expect(CompletableFuture<Message> call, Consumer<Message> next) {
    Futures.ignore(
        call.orTimeout(limitMillis, MILLISECONDS)
            .whenCompleteAsync(
                (answer, failure) -> {
                  if (failure == null) {
                    next.accept(answer);
                  } else if (failure instanceof TimeoutException) {
                    giveUp();
                  }
                },
                Futures.CALLBACKS));
  }

  /** Under one lock, or the disconnect could fail the callers first, and with the wrong reason. */
  private void giveUp() {
    synchronized (running.browser().router.lock) {
      Futures.ignore(running.disconnect().get());
      running.browser().router.abandon(running.browser());
    }
  }
}
