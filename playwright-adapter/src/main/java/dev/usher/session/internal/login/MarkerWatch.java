package dev.usher.session.internal.login;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.gson.JsonObject;
import dev.usher.internal.Resources;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.token.FrontendAdapter;
import java.time.Duration;
import java.util.Optional;

/**
 * The quick way to see the {@code loggedIn} marker: the page itself says when it appears. That
 * needs no polling, and does not load Playwright's selector engine. It serves one wait.
 */
final class MarkerWatch {
  private static final String SCRIPT = Resources.text(MarkerWatch.class, "watch-markers.page.js");

  /**
   * Playwright looks at least this often, in case a page has tampered with what the script uses.
   */
  private static final long ROUND_MILLIS = 5000;

  private static final long GRACE_MILLIS = 1000;
  private static final Duration DEADLINE = Duration.ofMinutes(1);

  private final FrontendAdapter adapter;
  private final SessionContext context;
  private boolean blind;

  MarkerWatch(FrontendAdapter adapter, SessionContext context) {
    this.adapter = adapter;
    this.context = context;
  }

  /** Whether {@code loggedIn} showed within a round. False says nothing about the page. */
  boolean seesLoggedIn(Duration limit) {
    Optional<PageHandle> page = context.currentPage();
    if (blind || page.isEmpty()) {
      return false;
    }
    long millis = Math.max(0, Math.min(ROUND_MILLIS, limit.toMillis()));
    JsonObject order =
        Json.object(
            "loggedIn", adapter.loggedIn().orElse(null),
            "loggedOut", adapter.loggedOut().orElse(null),
            "millis", millis);
    var watching =
        page.get()
            .cdp()
            .thenCompose(cdp -> cdp.evaluate(SCRIPT, order))
            .thenApply(answer -> answer.isJsonPrimitive() ? answer.getAsString() : "")
            .exceptionally(betweenDocuments -> "")
            .completeOnTimeout("", millis + GRACE_MILLIS, MILLISECONDS);
    String finding = Futures.await(watching, DEADLINE, "checking the login");
    blind = finding.equals("BLIND");
    return finding.equals("IN");
  }
}
