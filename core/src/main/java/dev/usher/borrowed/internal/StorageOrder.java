package dev.usher.borrowed.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.IndexedDatabase;
import dev.usher.state.internal.StateJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The storage to write on one origin.
 *
 * @param json the argument of {@link #SCRIPT}
 */
public record StorageOrder(Origin origin, Secret json) {
  /** A function of an order as JSON text, which answers with a promise of the outcome. */
  public static final String SCRIPT =
      "json => (\n%s\n)(JSON.parse(json))"
          .formatted(Resources.function(StateJson.class, "write-storage.page.js"));

  /** A function that empties the storage of the page's origin. */
  public static final String CLEAR =
      Resources.function(StorageOrder.class, "clear-storage.page.js");

  /** A function that answers with the storage of the page's origin, as a state file's text. */
  public static final String READ = Resources.function(StorageOrder.class, "read-storage.page.js");

  /** Writes all of a state's storage. */
  public static List<StorageOrder> of(BrowserState state) {
    return between(BrowserState.empty(), state);
  }

  /** Writes what differs, and only where the page has not changed or removed the old value. */
  public static List<StorageOrder> between(BrowserState old, BrowserState next) {
    return next.origins().stream()
        .map(origin -> order(origin, old, next))
        .filter(order -> !order.path("changes").isEmpty())
        .map(
            order ->
                new StorageOrder(
                    Origin.of(order.path("origin").asText()), Secret.of(order.toString())))
        .toList();
  }

  private static ObjectNode order(Origin origin, BrowserState old, BrowserState next) {
    ObjectNode order = JsonNodeFactory.instance.objectNode();
    ArrayNode changes =
        order.put("origin", origin.toString()).put("onArrival", false).putArray("changes");
    add(changes, "LOCAL", old.localStorage(origin), next.localStorage(origin));
    add(changes, "SESSION", old.sessionStorage(origin), next.sessionStorage(origin));
    add(changes, "DATABASE", databases(old, origin), databases(next, origin));
    return order;
  }

  private static void add(
      ArrayNode changes, String kind, Map<String, Secret> old, Map<String, Secret> next) {
    next.forEach(
        (name, value) -> {
          Secret was = old.get(name);
          if (!value.equals(was)) {
            ObjectNode change =
                changes
                    .addObject()
                    .put("kind", kind)
                    .put("name", name)
                    .put("value", value.reveal());
            if (was != null) {
              change.put("was", was.reveal());
            }
          }
        });
  }

  private static Map<String, Secret> databases(BrowserState state, Origin origin) {
    Map<String, Secret> byName = new LinkedHashMap<>();
    for (IndexedDatabase each : state.indexedDb(origin)) {
      String json =
          "{\"version\":" + each.version() + ",\"stores\":" + each.stores().reveal() + "}";
      byName.put(each.name(), Secret.of(json));
    }
    return byName;
  }

  /**
   * Reads the script's answer.
   *
   * @return false if the tab was on another origin
   * @throws UsherException {@code conflict} if the browser would not store an item
   */
  public boolean wasWritten(@Nullable Object outcome) {
    if ("written".equals(outcome) || "elsewhere".equals(outcome)) {
      return "written".equals(outcome);
    }
    throw new UsherException(
        ErrorCode.CONFLICT,
        "The storage of %s could not be written (%s). Close the other tabs on that site."
            .formatted(origin, outcome));
  }
}
