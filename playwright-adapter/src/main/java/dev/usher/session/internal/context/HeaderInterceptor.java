package dev.usher.session.internal.context;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.launch.BrowserHost;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.protocol.PageHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds each context's headers to its requests for exactly their origin.
 *
 * <p>It intercepts in the browser as a whole. Playwright's routes would carry a header along a
 * redirect to another site, and interception in a tab would miss a popup's first request. Here each
 * hop is paused on its own. A request whose context cannot be told goes on without a header.
 */
public final class HeaderInterceptor {
  private static final Duration DEADLINE = Duration.ofSeconds(20);
  private static final long FRAME_SEARCH_SECONDS = 5;

  private final BrowserHost host;

  /** By the browser's own id for the context. */
  private final Map<String, SessionContext> contexts = new ConcurrentHashMap<>();

  private final Set<Origin> paused = new HashSet<>();
  private @Nullable SessionConnection link;
  private @Nullable Cdp browser;

  public HeaderInterceptor(BrowserHost host) {
    this.host = host;
  }

  /** Returns once the context's next request would get its headers. */
  void serve(SessionContext context) {
    List<Cdp> tabs = new ArrayList<>();
    context.control().pages().forEach(page -> tabs.add(await(page.cdp())));
    String id = contextId(await(tabs.get(0).send("Target.getTargetInfo", Json.object())));
    if (contexts.put(id, context) == null) {
      context.onEnd(() -> contexts.remove(id));
    }
    pause(context.headers().origins());
    if (!context.frames().visited().isEmpty()) {
      // A loaded document keeps the loaders that it was given; this gets it new ones.
      for (Cdp tab : tabs) {
        await(tab.send("Fetch.enable", Json.object("patterns", new JsonArray())));
        await(tab.send("Fetch.disable", Json.object()));
      }
    }
  }

  private synchronized void pause(Set<Origin> origins) {
    if (link == null || browser == null || !link.isOpen()) {
      link = host.connect(new CallObserver() {});
      Cdp fresh = await(link.control().browserCdp());
      fresh.on("Fetch.requestPaused", event -> resume(fresh, event));
      browser = fresh;
      paused.clear();
    }
    if (paused.containsAll(origins)) {
      return;
    }
    Set<Origin> wanted = new HashSet<>();
    contexts.values().forEach(context -> wanted.addAll(context.headers().origins()));
    JsonArray patterns = new JsonArray();
    wanted.forEach(origin -> patterns.add(Json.object("urlPattern", origin + "/*")));
    await(browser.send("Fetch.enable", Json.object("patterns", patterns)));
    paused.clear();
    paused.addAll(wanted);
  }

  private void resume(Cdp cdp, JsonObject event) {
    JsonObject request = event.getAsJsonObject("request");
    Optional<Origin> origin = Origin.parse(request.get("url").getAsString());
    Futures.ignore(
        contextOf(cdp, event.get("frameId").getAsString())
            .thenCompose(
                context -> {
                  JsonObject go = Json.object("requestId", event.get("requestId"));
                  context
                      .flatMap(owner -> origin.map(owner.headers()::of))
                      .filter(extra -> !extra.isEmpty())
                      .ifPresent(extra -> go.add("headers", merged(request, extra)));
                  return cdp.send("Fetch.continueRequest", go);
                }));
  }

  /** A tab, a worker or a frame in its own process is a target; other frames must be looked for. */
  private CompletableFuture<Optional<SessionContext>> contextOf(Cdp cdp, String frameId) {
    return cdp.send("Target.getTargetInfo", Json.object("targetId", frameId))
        .thenApply(target -> Optional.ofNullable(contexts.get(contextId(target))))
        .exceptionallyCompose(notATarget -> search(frameId));
  }

  private CompletableFuture<Optional<SessionContext>> search(String frameId) {
    CompletableFuture<Optional<SessionContext>> found = new CompletableFuture<>();
    List<CompletableFuture<?>> asked = new ArrayList<>();
    for (SessionContext context : contexts.values()) {
      for (PageHandle page : context.control().pages()) {
        asked.add(
            page.cdp()
                .thenCompose(tab -> tab.send("Page.getFrameTree", Json.object()))
                .thenApply(
                    tree ->
                        holds(tree.getAsJsonObject("frameTree"), frameId)
                            && found.complete(Optional.of(context))));
      }
    }
    Futures.ignore(Futures.all(asked).handle((all, failure) -> found.complete(Optional.empty())));
    return found.completeOnTimeout(Optional.empty(), FRAME_SEARCH_SECONDS, SECONDS);
  }

  private static boolean holds(JsonObject tree, String frameId) {
    JsonArray children = tree.getAsJsonArray("childFrames");
    return tree.getAsJsonObject("frame").get("id").getAsString().equals(frameId)
        || (children != null
            && children.asList().stream().anyMatch(c -> holds(c.getAsJsonObject(), frameId)));
  }

  private static JsonArray merged(JsonObject request, Map<String, Secret> extra) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    request.getAsJsonObject("headers").asMap().forEach((k, v) -> all.put(k, v.getAsString()));
    extra.forEach(
        (name, value) -> {
          // As in any browser, a page's own Authorization comes before the answer to HTTP Basic.
          if (!(value.reveal().startsWith("Basic ")
              && name.equalsIgnoreCase("Authorization")
              && all.containsKey(name))) {
            all.put(name, value.reveal());
          }
        });
    JsonArray headers = new JsonArray();
    all.forEach((name, value) -> headers.add(Json.object("name", name, "value", value)));
    return headers;
  }

  private static String contextId(JsonObject target) {
    return target.getAsJsonObject("targetInfo").get("browserContextId").getAsString();
  }

  private static <T> T await(CompletableFuture<T> step) {
    return Futures.await(step, DEADLINE, "setting up headers");
  }
}
