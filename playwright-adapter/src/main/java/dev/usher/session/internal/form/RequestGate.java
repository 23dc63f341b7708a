package dev.usher.session.internal.form;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import dev.usher.form.internal.SecretGuard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds back the requests that a {@link SecretGuard} objects to. In Chromium it uses DevTools,
 * which is offered each hop of a redirect. Elsewhere it uses a route, which is offered only the
 * first.
 */
final class RequestGate implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RequestGate.class);
  private static final List<String> CARRIERS = List.of("Document", "XHR", "Fetch", "Ping");

  private final BrowserContext context;
  private final Set<Frame> watched = new HashSet<>();
  private final List<Runnable> removals = new ArrayList<>();

  RequestGate(BrowserContext context) {
    this.context = context;
  }

  void watch(Frame frame, SecretGuard guard) {
    // A frame of another site has a process, and a DevTools session, of its own.
    for (Frame at = frame; at != null && watched.add(at); at = at.parentFrame()) {
      try {
        intercept(context.newCDPSession(at), guard);
      } catch (PlaywrightException noSession) {
        if (at.parentFrame() == null) {
          Consumer<Route> handler = route -> decide(route, guard);
          context.route("**/*", handler);
          removals.add(() -> context.unroute("**/*", handler));
        }
      }
    }
  }

  private void intercept(CDPSession session, SecretGuard guard) {
    session.on("Fetch.requestPaused", paused -> decide(session, paused, guard));
    JsonArray patterns = new JsonArray();
    for (String type : CARRIERS) {
      JsonObject pattern = new JsonObject();
      pattern.addProperty("resourceType", type);
      patterns.add(pattern);
    }
    JsonObject settings = new JsonObject();
    settings.add("patterns", patterns);
    session.send("Fetch.enable", settings);
    removals.add(session::detach);
  }

  private static void decide(CDPSession session, JsonObject paused, SecretGuard guard) {
    JsonObject request = paused.getAsJsonObject("request");
    StringBuilder content = new StringBuilder();
    if (request.has("postData")) {
      content.append(request.get("postData").getAsString());
    }
    request.getAsJsonObject("headers").entrySet().stream()
        .filter(header -> header.getKey().equalsIgnoreCase("authorization"))
        .forEach(header -> content.append('\n').append(header.getValue().getAsString()));
    JsonObject order = new JsonObject();
    order.add("requestId", paused.get("requestId"));
    boolean allowed = guard.allows(request.get("url").getAsString(), content.toString());
    if (!allowed) {
      order.addProperty("errorReason", "BlockedByClient");
    }
    unlessGone(() -> session.send(allowed ? "Fetch.continueRequest" : "Fetch.failRequest", order));
  }

  private static void decide(Route route, SecretGuard guard) {
    Request request = route.request();
    String content =
        Objects.requireNonNullElse(request.postData(), "")
            + "\n"
            + request.headers().getOrDefault("authorization", "");
    unlessGone(guard.allows(request.url(), content) ? route::fallback : route::abort);
  }

  private static void unlessGone(Runnable action) {
    try {
      action.run();
    } catch (PlaywrightException e) {
      LOG.debug("A request or a tab of a login had already gone");
    }
  }

  @Override
  public void close() {
    removals.forEach(RequestGate::unlessGone);
  }
}
