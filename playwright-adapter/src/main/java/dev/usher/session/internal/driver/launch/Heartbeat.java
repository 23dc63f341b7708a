package dev.usher.session.internal.driver.launch;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Router;
import dev.usher.session.internal.driver.router.RunningBrowser;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Gives up on a browser or a driver that has fallen silent. A stopped process or a lost machine
 * closes no connection, and the driver keeps its callers' timeouts itself, so they would otherwise
 * wait for ever.
 *
 * <p>Silence is counted in beats, not by the clock, so a laptop's sleep or a debugger's pause of
 * this JVM counts as one beat.
 */
final class Heartbeat {
  private static final int BEATS_PER_LIMIT = 6;

  private final BooleanSupplier isAlive;
  private final Supplier<CompletableFuture<?>> ask;
  private final Runnable giveUp;
  private final Executor later;

  private Heartbeat(
      Duration limit,
      BooleanSupplier isAlive,
      Supplier<CompletableFuture<?>> ask,
      Runnable giveUp) {
    this.isAlive = isAlive;
    this.ask = ask;
    this.giveUp = giveUp;
    later =
        CompletableFuture.delayedExecutor(
            limit.toMillis() / BEATS_PER_LIMIT, MILLISECONDS, Futures.CALLBACKS);
  }

  static void watchDriver(DriverProcess process, Duration limit) {
    Router router = process.router;
    new Heartbeat(limit, router::isAlive, () -> ask(router), process::kill)
        .beat(completedFuture(null), 0);
  }

  /** Watches a browser that the driver started, and kills it if it falls silent. */
  static void watchLocal(RunningBrowser running, DriverProcess process, Duration limit) {
    CompletableFuture<Cdp> session = Cdp.attachTo(running.browser());
    CompletableFuture<JsonObject> processes =
        session.thenCompose(cdp -> cdp.send("SystemInfo.getProcessInfo", Json.object()));
    Runnable end =
        () -> {
          process.router.abandon(
              running.browser(), "The browser stopped answering, and was ended.");
          Futures.ignore(processes.thenAccept(info -> process.killBrowser(pidIn(info))));
        };
    // A stopped driver silences its browsers too. Then the driver's own heartbeat deals with both.
    watch(
        running,
        session,
        limit,
        () ->
            Futures.ignore(
                ask(process.router)
                    .whenComplete(
                        (answer, refusal) -> {
                          if (running.isAlive()) {
                            end.run();
                          }
                        })));
  }

  private static long pidIn(JsonObject processes) {
    return Json.items(processes, "processInfo").stream()
        .map(JsonElement::getAsJsonObject)
        .filter(each -> Json.text(each, "type").equals("browser"))
        .findAny()
        .orElseThrow()
        .get("id")
        .getAsLong();
  }

  /** The driver refuses a method that it does not have, and that is an answer. */
  private static CompletableFuture<?> ask(Router router) {
    return router.root.call("heartbeat", Json.object());
  }

  /** Watches someone else's browser, and disconnects from it if it falls silent. */
  static void watchRemote(RunningBrowser running, Duration limit) {
    Router router = running.browser().router;
    watch(
        running,
        Cdp.attachTo(running.browser()),
        limit,
        () -> {
          // Under one lock, or the disconnect could fail the callers first, and with the wrong
          // reason.
          synchronized (router.lock) {
            Futures.ignore(running.disconnect().get());
            router.abandon(running.browser(), "The remote browser has stopped answering.");
          }
        });
  }

  private static void watch(
      RunningBrowser running, CompletableFuture<Cdp> session, Duration limit, Runnable giveUp) {
    new Heartbeat(
            limit,
            running::isAlive,
            () -> session.thenCompose(cdp -> cdp.send("Browser.getVersion", Json.object())),
            giveUp)
        .beat(session, 0);
  }

  private void beat(CompletableFuture<?> question, int missed) {
    later.execute(
        () -> {
          if (!isAlive.getAsBoolean()) {
            return;
          }
          if (question.isDone()) {
            beat(ask.get(), 0);
          } else if (missed + 1 < BEATS_PER_LIMIT) {
            beat(question, missed + 1);
          } else {
            giveUp.run();
          }
        });
  }
}
