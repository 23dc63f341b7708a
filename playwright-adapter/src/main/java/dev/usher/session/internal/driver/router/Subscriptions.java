package dev.usher.session.internal.driver.router;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.session.internal.concurrent.Futures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The driver keeps one list of subscriptions and one of route patterns for each object. This keeps
 * the agent's and the library's apart, and tells the driver their union.
 */
final class Subscriptions {
  /** The events of a context that the driver sends only when asked. */
  static final Set<String> OPTIONAL =
      Set.of(
          "console",
          "dialog",
          "dialogClosed",
          "request",
          "response",
          "requestFinished",
          "requestFailed");

  private static final Pattern QUOTED = Pattern.compile("\\\\Q(.*?)\\\\E");

  /** The library's claim on the requests whose URL a pattern is found in. */
  record LibraryRoute(Pattern pattern, Consumer<RemoteObject> handler) {}

  private static final class Lists {
    final Set<String> agentEvents = new HashSet<>();
    Set<String> sentEvents = Set.of();
    List<JsonElement> agentPatterns = List.of();
  }

  private final SessionConnection link;
  private final Map<RemoteObject, Lists> byObject = new HashMap<>();
  private final List<LibraryRoute> routes = new ArrayList<>();

  Subscriptions(SessionConnection link) {
    this.link = link;
  }

  private Lists listsOf(RemoteObject object) {
    return byObject.computeIfAbsent(object, unused -> new Lists());
  }

  void agentSubscribes(RemoteObject object, String event, boolean enabled) {
    if (enabled) {
      listsOf(object).agentEvents.add(event);
    } else {
      listsOf(object).agentEvents.remove(event);
    }
    subscribe(object);
  }

  boolean agentListens(RemoteObject object, String event) {
    Lists lists = byObject.get(object);
    return lists != null && lists.agentEvents.contains(event);
  }

  /** Brings the subscriptions of every context and page up to date. */
  void subscribeAll() {
    link.contexts.forEach(this::subscribe);
    link.control().pages().forEach(this::subscribe);
  }

  void subscribe(RemoteObject object) {
    Lists lists = listsOf(object);
    Set<String> wanted = new HashSet<>(lists.agentEvents);
    if (object.is("BrowserContext")) {
      OPTIONAL.stream()
          .filter(event -> link.events.libraryListens(object, event))
          .forEach(wanted::add);
      // The router decides who answers a dialog, and must know each request that a person began.
      wanted.addAll(List.of("dialog", "dialogClosed"));
      if (link.fence().isUp()) {
        wanted.add("request");
      }
    } else if (link.events.libraryListens(object, "fileChooser")) {
      wanted.add("fileChooser");
    }
    update(object, lists, wanted);
  }

  private void update(RemoteObject object, Lists lists, Set<String> wanted) {
    Set<String> sent = lists.sentEvents;
    lists.sentEvents = wanted;
    Stream.concat(wanted.stream(), sent.stream())
        .filter(event -> wanted.contains(event) != sent.contains(event))
        .map(event -> Json.object("event", event, "enabled", wanted.contains(event)))
        .forEach(change -> link.notify(object, "updateSubscription", change));
  }

  /** Notes the agent's patterns, and returns the parameters to send in their place. */
  JsonObject agentRoutes(RemoteObject object, JsonObject params) {
    listsOf(object).agentPatterns = Json.items(params, "patterns");
    return patterns(object);
  }

  boolean agentRoutes(RemoteObject object) {
    return !listsOf(object).agentPatterns.isEmpty();
  }

  CompletableFuture<Void> add(LibraryRoute route) {
    routes.add(0, route);
    return Futures.all(link.contexts.stream().map(this::intercept).toList());
  }

  void remove(LibraryRoute route) {
    if (routes.remove(route) && link.isOpen()) {
      link.contexts.forEach(context -> Futures.ignore(intercept(context)));
    }
  }

  Optional<LibraryRoute> libraryRoute(String url) {
    return routes.stream().filter(route -> route.pattern().matcher(url).find()).findFirst();
  }

  /** Applies the library's interests to a context that has just become the link's. */
  void welcome(RemoteObject context) {
    subscribe(context);
    if (!routes.isEmpty()) {
      Futures.ignore(intercept(context));
    }
  }

  private CompletableFuture<Message> intercept(RemoteObject context) {
    return context.call("setNetworkInterceptionPatterns", patterns(context));
  }

  private JsonObject patterns(RemoteObject object) {
    List<JsonElement> patterns = new ArrayList<>(listsOf(object).agentPatterns);
    if (object.is("BrowserContext")) {
      routes.forEach(route -> patterns.add(forJavaScript(route.pattern())));
    }
    return Json.object("patterns", patterns);
  }

  /** JavaScript has no {@code \Q...\E}, which {@link Pattern#quote} writes. */
  private static JsonObject forJavaScript(Pattern pattern) {
    String source =
        QUOTED
            .matcher(pattern.pattern())
            .replaceAll(
                quoted -> Matcher.quoteReplacement(quoted.group(1).replaceAll("\\W", "\\\\$0")));
    boolean anyCase = (pattern.flags() & Pattern.CASE_INSENSITIVE) != 0;
    return Json.object("regexSource", source, "regexFlags", anyCase ? "i" : "");
  }

  /** Withdraws everything from the objects that outlive the link. */
  void withdraw() {
    byObject.forEach(
        (object, lists) -> {
          update(object, lists, Set.of());
          if (!object.is("Worker")) {
            link.notify(
                object, "setNetworkInterceptionPatterns", Json.object("patterns", List.of()));
          }
        });
  }

  void forget(RemoteObject object) {
    byObject.remove(object);
  }
}
