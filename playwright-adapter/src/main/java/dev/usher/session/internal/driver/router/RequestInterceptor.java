package dev.usher.session.internal.driver.router;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.usher.UsherException;
import dev.usher.handoff.internal.OwnGateways;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The one place where requests are paused. It keeps sessions from loading a gateway or a document
 * outside their allowed URLs, and adds each context's headers to its requests for exactly their
 * origin.
 *
 * <p>It intercepts in the browser as a whole, where each hop of a redirect is paused on its own.
 * Playwright's routes miss redirects and would carry a header to another site, and interception in
 * a tab misses a popup's first request. Nothing is paused until there is a reason to.
 */
public final class RequestInterceptor {
  /** The headers that one context adds, as they are at each request. Any thread may ask. */
  public interface Headers {
    Set<Origin> origins();

    Map<String, Secret> of(Origin origin);
  }

  private static final Duration ENGAGING = Duration.ofSeconds(30);

  private final RemoteObject browser;
  private final Set<SessionConnection> links = ConcurrentHashMap.newKeySet();
  private final Map<RemoteObject, Headers> headers = new ConcurrentHashMap<>();
  private final FrameOwners owners = new FrameOwners(links);
  private @Nullable Cdp session;
  private Set<JsonObject> patterns = Set.of();
  private volatile boolean guarding;

  public RequestInterceptor(RemoteObject browser) {
    this.browser = browser;
    Runnable stopWatching = OwnGateways.whenAny(this::guardGateway)::close;
    synchronized (browser.router.lock) {
      browser.onDeath = () -> Futures.CALLBACKS.execute(stopWatching);
    }
    if (!browser.isAlive()) {
      stopWatching.run();
    }
  }

  void add(SessionConnection link) {
    links.add(link);
  }

  /** Call it under the router's lock, while the link still has its contexts. */
  void remove(SessionConnection link) {
    links.remove(link);
    link.contexts.forEach(this::forget);
  }

  void forget(RemoteObject context) {
    headers.remove(context);
    owners.forget(context);
  }

  private void guardGateway() {
    try {
      guardDocuments();
    } catch (UsherException e) {
      // A browser that has just died must not keep a gateway from starting.
      if (browser.isAlive()) {
        throw e;
      }
    }
  }

  /** Returns once each new document is judged. */
  void guardDocuments() {
    guarding = true;
    engage("restricting what the browser may load");
  }

  /** Returns once the context's next request would get its headers. */
  void addHeaders(RemoteObject context, Headers added) {
    synchronized (browser.router.lock) {
      if (context.isAlive() && context.owner != null && context.owner.isOpen()) {
        headers.put(context, added);
      }
    }
    engage("setting up headers");
  }

  private synchronized void engage(String doing) {
    Set<JsonObject> wanted = new HashSet<>();
    if (guarding) {
      wanted.add(Json.object("resourceType", "Document"));
    }
    headers.values().stream()
        .flatMap(each -> each.origins().stream())
        .forEach(origin -> wanted.add(Json.object("urlPattern", origin + "/*")));
    if (patterns.containsAll(wanted)) {
      return;
    }
    if (session == null) {
      Cdp cdp = Futures.await(Cdp.attachTo(browser), ENGAGING, doing);
      cdp.on("Fetch.requestPaused", paused -> judge(cdp, paused));
      session = cdp;
    }
    Futures.await(session.send("Fetch.enable", Json.object("patterns", wanted)), ENGAGING, doing);
    patterns = wanted;
  }

  /** No request waits while another's frame is traced. */
  private void judge(Cdp cdp, JsonObject paused) {
    JsonObject request = Json.child(paused, "request");
    String url = Json.text(request, "url");
    JsonObject answer = Json.object("requestId", paused.get("requestId"));
    Set<RemoteObject> against = new HashSet<>();
    if (guarding && Json.text(paused, "resourceType").equals("Document")) {
      links.stream()
          .filter(link -> !link.mayLoad(url))
          .forEach(link -> against.addAll(link.control().contexts()));
    }
    Map<RemoteObject, Map<String, Secret>> extra = headersFor(url);
    Set<RemoteObject> concerned = new HashSet<>(against);
    concerned.addAll(extra.keySet());
    JsonObject own = Json.child(request, "headers");
    Futures.ignore(
        owners
            .find(cdp, Json.text(paused, "frameId"), concerned)
            .whenComplete(
                (owner, unknown) -> {
                  // If its owner cannot be told, it may be one that is refused, and it gets no
                  // header.
                  if (unknown != null
                      ? !against.isEmpty()
                      : owner.filter(against::contains).isPresent()) {
                    cdp.tell(
                        "Fetch.failRequest", Json.with(answer, "errorReason", "BlockedByClient"));
                    return;
                  }
                  if (unknown == null) {
                    owner
                        .map(extra::get)
                        .ifPresent(added -> answer.add("headers", merged(own, added)));
                  }
                  cdp.tell("Fetch.continueRequest", answer);
                }));
  }

  private Map<RemoteObject, Map<String, Secret>> headersFor(String url) {
    Map<RemoteObject, Map<String, Secret>> byContext = new HashMap<>();
    Origin.parse(url)
        .ifPresent(
            origin -> headers.forEach((context, each) -> byContext.put(context, each.of(origin))));
    byContext.values().removeIf(Map::isEmpty);
    return byContext;
  }

  private static JsonArray merged(JsonObject own, Map<String, Secret> added) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    own.asMap().forEach((name, value) -> all.put(name, value.getAsString()));
    added.forEach(
        (name, value) -> {
          // As in any browser, a page's own Authorization comes before the answer to HTTP Basic.
          if (!(value.reveal().startsWith("Basic ")
              && name.equalsIgnoreCase("Authorization")
              && all.containsKey(name))) {
            all.put(name, value.reveal());
          }
        });
    JsonArray list = new JsonArray();
    all.forEach((name, value) -> list.add(Json.object("name", name, "value", value)));
    return list;
  }
}
