package dev.usher.session.internal.context;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.state.BrowserState;
import dev.usher.state.IndexedDatabase;
import java.util.LinkedHashMap;
import java.util.Map;

/** One place in an origin's storage. Whatever its kind, its value is text, so values compare. */
public record StorageKey(Origin origin, Kind kind, String name) {
  /** Which of an origin's stores the place is in. */
  public enum Kind {
    LOCAL,
    SESSION,
    DATABASE
  }

  /** Every storage item of a state. */
  public static Map<StorageKey, Secret> allOf(BrowserState state) {
    Map<StorageKey, Secret> items = new LinkedHashMap<>();
    for (Origin origin : state.origins()) {
      state
          .localStorage(origin)
          .forEach((name, value) -> items.put(new StorageKey(origin, Kind.LOCAL, name), value));
      state
          .sessionStorage(origin)
          .forEach((name, value) -> items.put(new StorageKey(origin, Kind.SESSION, name), value));
      for (IndexedDatabase database : state.indexedDb(origin)) {
        items.put(new StorageKey(origin, Kind.DATABASE, database.name()), valueOf(database));
      }
    }
    return items;
  }

  private static Secret valueOf(IndexedDatabase database) {
    try {
      var stores = JsonParser.parseString(database.stores().reveal()).getAsJsonArray();
      return Secret.of(Json.object("version", database.version(), "stores", stores).toString());
    } catch (JsonParseException | IllegalStateException e) {
      // The parser's message would quote the content.
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "The stores of IndexedDB database " + database.name() + " must be a JSON array.");
    }
  }

  /** Adds this slot to a state, with a value in the form that {@link #allOf} gives. */
  public void addTo(BrowserState.Builder state, Secret value) {
    switch (kind) {
      case LOCAL -> state.localStorage(origin, name, value);
      case SESSION -> state.sessionStorage(origin, name, value);
      case DATABASE -> {
        JsonObject database = JsonParser.parseString(value.reveal()).getAsJsonObject();
        Secret stores = Secret.of(database.get("stores").toString());
        state.indexedDb(
            origin, new IndexedDatabase(name, database.get("version").getAsLong(), stores));
      }
    }
  }
}
