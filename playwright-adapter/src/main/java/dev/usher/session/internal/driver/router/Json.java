package dev.usher.session.internal.driver.router;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds and reads protocol messages. */
public final class Json {
  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

  private Json() {}

  /** An object from names and values in turn. A null value leaves its name out. */
  public static JsonObject object(@Nullable Object... namesAndValues) {
    JsonObject object = new JsonObject();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object value = namesAndValues[i + 1];
      if (value != null) {
        object.add((String) namesAndValues[i], of(value));
      }
    }
    return object;
  }

  /** A string, number, boolean, collection, map or remote object as JSON. */
  public static JsonElement of(Object value) {
    if (value instanceof JsonElement element) {
      return element;
    }
    if (value instanceof RemoteObject remote) {
      return object("guid", remote.guid());
    }
    if (value instanceof Collection<?> items) {
      JsonArray array = new JsonArray();
      items.forEach(item -> array.add(of(item)));
      return array;
    }
    return value instanceof String text ? new JsonPrimitive(text) : GSON.toJsonTree(value);
  }

  /** A member as text, or empty text if it is missing or is not a plain value. */
  public static String text(JsonObject object, String name) {
    return object.get(name) instanceof JsonPrimitive value ? value.getAsString() : "";
  }

  /** Whether a member is there and true. */
  public static boolean flag(JsonObject object, String name) {
    return object.get(name) instanceof JsonPrimitive value && value.getAsBoolean();
  }

  /** A member that is an object, or an empty object. */
  public static JsonObject child(JsonObject object, String name) {
    return object.get(name) instanceof JsonObject child ? child : new JsonObject();
  }

  /** The items of a member that is an array; none if it is missing. */
  public static List<JsonElement> items(JsonObject object, String name) {
    return object.get(name) instanceof JsonArray array ? array.asList() : List.of();
  }

  /** A shallow copy with one member replaced, or left out if the value is null. */
  static JsonObject with(JsonObject object, String name, @Nullable Object value) {
    JsonObject copy = new JsonObject();
    copy.asMap().putAll(object.asMap());
    if (value == null) {
      copy.remove(name);
    } else {
      copy.add(name, of(value));
    }
    return copy;
  }

  /** A deep copy with every string value rewritten. */
  static JsonElement mapText(JsonElement json, UnaryOperator<String> rewrite) {
    if (json instanceof JsonObject object) {
      JsonObject copy = new JsonObject();
      object.asMap().forEach((name, value) -> copy.add(name, mapText(value, rewrite)));
      return copy;
    }
    if (json instanceof JsonArray array) {
      return of(array.asList().stream().map(item -> mapText(item, rewrite)).toList());
    }
    return json instanceof JsonPrimitive value && value.isString()
        ? new JsonPrimitive(rewrite.apply(value.getAsString()))
        : json;
  }

  /** Leaves out null members, which the client writes for absent options and the driver refuses. */
  public static byte[] encode(JsonObject message) {
    return GSON.toJson(message).getBytes(UTF_8);
  }
}
