package dev.usher.session.internal.driver.router;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.JsonObject;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Tells a page's failure from its browser's death. The driver first fails a dead browser's calls
 * and closes its pages, and only then says why, so such news waits here for a sign of life.
 */
final class BrowserLiveness {
  private static final long LIMIT_SECONDS = 5;
  private static final Set<String> GONE = Set.of("TargetClosedError", "DriverGone");

  private BrowserLiveness() {}

  /**
   * Completes when the browser answers, or else late enough for its death to have ended its links.
   * Call it under the router's lock, and chain nothing that may block.
   */
  static CompletableFuture<@Nullable Void> of(RemoteObject browser) {
    CompletableFuture<@Nullable Void> felt = new CompletableFuture<>();
    Router router = browser.router;
    JsonObject internal = Json.object("internal", true);
    router.send(
        browser,
        "newBrowserCDPSession",
        new JsonObject(),
        internal,
        reply -> {
          router.forEachNamed(
              reply.get("result"),
              session -> router.send(session, "detach", new JsonObject(), internal, null));
          // A refusal, as from a proxy that filters commands, is a sign of life too.
          if (!GONE.contains(errorName(reply))) {
            felt.complete(null);
          }
        });
    return felt.completeOnTimeout(null, LIMIT_SECONDS, SECONDS);
  }

  /** Whether a reply is a failure that the browser's death could have caused. */
  static boolean isInDoubtAfter(JsonObject reply) {
    return reply.has("error") && !errorName(reply).equals("TimeoutError");
  }

  /** Whether the browser's death could have caused an event. */
  static boolean isInDoubtAfter(Message event) {
    return switch (event.name()) {
      case "close", "crash" -> event.source().is("Page") || event.source().is("BrowserContext");
      case "navigated" -> event.json().has("error");
      default -> false;
    };
  }

  private static String errorName(JsonObject reply) {
    return Json.text(Router.errorOf(reply), "name");
  }
}
