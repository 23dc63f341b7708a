package dev.usher.state.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.JsonNodes;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.IndexedDatabase;
import java.time.Instant;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Browser state as the store keeps it, with nothing lost. This is a stored format: add fields, but
 * never rename one. It trusts its input, which only {@link #write} makes.
 */
public final class StateJson {
  private StateJson() {}

  public static ObjectNode write(BrowserState state) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    ArrayNode cookies = root.putArray("cookies");
    state.cookies().forEach(cookie -> write(cookie, cookies.addObject()));
    ObjectNode origins = root.putObject("origins");
    for (Origin origin : state.origins()) {
      ObjectNode node = origins.putObject(origin.toString());
      write(state.localStorage(origin), node.putObject("localStorage"));
      write(state.sessionStorage(origin), node.putObject("sessionStorage"));
      write(state.headers(origin), node.putObject("headers"));
      ArrayNode databases = node.putArray("indexedDB");
      for (IndexedDatabase database : state.indexedDb(origin)) {
        databases
            .addObject()
            .put("name", database.name())
            .put("version", database.version())
            .put("stores", database.stores().reveal());
      }
    }
    return root;
  }

  private static void write(Map<String, Secret> items, ObjectNode node) {
    items.forEach((name, value) -> node.put(name, value.reveal()));
  }

  private static void write(Cookie cookie, ObjectNode node) {
    node.put("name", cookie.name())
        .put("value", cookie.value().reveal())
        .put("domain", (cookie.hostOnly() ? "" : ".") + cookie.domain())
        .put("path", cookie.path())
        .put("httpOnly", cookie.httpOnly())
        .put("secure", cookie.secure())
        .put("sameSite", cookie.sameSite().name());
    cookie.expires().ifPresent(expires -> node.put("expires", expires.toString()));
    cookie
        .partition()
        .ifPresent(
            partition ->
                node.put("topLevelSite", partition.topLevelSite())
                    .put("crossSiteAncestor", partition.crossSiteAncestor()));
  }

  public static BrowserState read(JsonNode root) {
    BrowserState.Builder state = BrowserState.builder();
    root.path("cookies").forEach(node -> state.cookie(readCookie(node)));
    for (Map.Entry<String, JsonNode> entry : root.path("origins").properties()) {
      Origin origin = Origin.of(entry.getKey());
      JsonNode node = entry.getValue();
      read(node.path("localStorage"), (key, value) -> state.localStorage(origin, key, value));
      read(node.path("sessionStorage"), (key, value) -> state.sessionStorage(origin, key, value));
      read(node.path("headers"), (name, value) -> state.header(origin, name, value));
      for (JsonNode database : node.path("indexedDB")) {
        state.indexedDb(
            origin,
            new IndexedDatabase(
                database.path("name").asText(),
                database.path("version").asLong(),
                Secret.of(database.path("stores").asText())));
      }
    }
    return state.build();
  }

  private static void read(JsonNode items, BiConsumer<String, Secret> add) {
    JsonNodes.forEachProperty(items, (name, value) -> add.accept(name, Secret.of(value.asText())));
  }

  private static Cookie readCookie(JsonNode node) {
    Secret value = Secret.of(node.path("value").asText());
    Cookie.Builder cookie =
        Cookie.builder(node.path("name").asText(), value, node.path("domain").asText())
            .path(node.path("path").asText())
            .httpOnly(node.path("httpOnly").asBoolean())
            .secure(node.path("secure").asBoolean())
            .sameSite(Cookie.SameSite.valueOf(node.path("sameSite").asText()));
    if (node.has("expires")) {
      cookie.expires(Instant.parse(node.path("expires").asText()));
    }
    if (node.has("topLevelSite")) {
      cookie.partition(
          new Cookie.Partition(
              node.path("topLevelSite").asText(), node.path("crossSiteAncestor").asBoolean()));
    }
    return cookie.build();
  }
}
