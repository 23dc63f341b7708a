package dev.usher.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes Playwright's storage state, with sessionStorage under a key that Playwright ignores. */
final class StateWriter {
  private StateWriter() {}

  static String json(BrowserState state) {
    ObjectNode root = StateReader.JSON.createObjectNode();
    ArrayNode cookies = root.putArray("cookies");
    state.cookies().forEach(cookie -> write(cookie, cookies.addObject()));
    ArrayNode origins = root.putArray("origins");
    state.origins().forEach(origin -> write(state, origin, origins.addObject()));
    try {
      return StateReader.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("A JSON tree could not be written.");
    }
  }

  static List<Omission> leftOut(BrowserState state) {
    List<Omission> all = new ArrayList<>();
    for (Origin origin : state.origins()) {
      for (String name : state.headers(origin).keySet()) {
        all.add(new Omission("header " + name + " of " + origin, "storage state holds no headers"));
      }
    }
    return all;
  }

  private static void write(Cookie cookie, ObjectNode to) {
    to.put("name", cookie.name())
        .put("value", cookie.value().reveal())
        .put("domain", (cookie.hostOnly() ? "" : ".") + cookie.domain())
        .put("path", cookie.path())
        .put("expires", cookie.expires().map(StateWriter::seconds).orElse(-1L))
        .put("httpOnly", cookie.httpOnly())
        .put("secure", cookie.secure())
        .put(
            "sameSite",
            switch (cookie.sameSite()) {
              case STRICT -> "Strict";
              case LAX -> "Lax";
              case NONE -> "None";
            });
    cookie
        .partition()
        .ifPresent(
            partition ->
                to.put("partitionKey", partition.topLevelSite())
                    .put("_crHasCrossSiteAncestor", partition.crossSiteAncestor()));
  }

  private static void write(BrowserState state, Origin origin, ObjectNode to) {
    to.put("origin", origin.toString());
    write(state.localStorage(origin), to.putArray("localStorage"));
    if (!state.sessionStorage(origin).isEmpty()) {
      write(state.sessionStorage(origin), to.putArray("sessionStorage"));
    }
    for (IndexedDatabase database : state.indexedDb(origin)) {
      to.withArray("/indexedDB")
          .addObject()
          .put("name", database.name())
          .put("version", database.version())
          .set("stores", stores(database));
    }
  }

  private static void write(Map<String, Secret> items, ArrayNode to) {
    items.forEach((name, value) -> to.addObject().put("name", name).put("value", value.reveal()));
  }

  /** Playwright refuses a whole file over one expiry outside its range. */
  private static long seconds(Instant expires) {
    return Math.max(1, Math.min(expires.getEpochSecond(), CookieFields.LAST_SECOND));
  }

  private static JsonNode stores(IndexedDatabase database) {
    try {
      return StateReader.JSON.readTree(database.stores().reveal());
    } catch (JsonProcessingException e) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "The stores of IndexedDB database " + database.name() + " are not JSON within limits.");
    }
  }
}
