package dev.usher.session.internal.driver.router;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Converts between plain JSON and the form in which Playwright moves values in and out of pages.
 */
public final class PageValues {
  private PageValues() {}

  /** The parameters of an {@code evaluateExpression} call that applies a function to a value. */
  public static JsonObject invocation(String function, JsonElement value) {
    return applying(function, argument(value));
  }

  /** The same for an array whose items are plain values or handles. */
  public static JsonObject invocation(String function, List<?> items) {
    List<Object> handles = new ArrayList<>();
    JsonArray encoded = new JsonArray();
    for (Object item : items) {
      if (item instanceof RemoteObject) {
        encoded.add(Json.object("h", handles.size()));
        handles.add(item);
      } else {
        encoded.add(encode(Json.of(item)));
      }
    }
    return applying(function, Json.object("value", Json.object("a", encoded), "handles", handles));
  }

  private static JsonObject applying(String function, JsonObject argument) {
    return Json.object("expression", expression(function), "isFunction", true, "arg", argument);
  }

  /** The source of an init script that applies a function to a value. */
  public static String script(String function, JsonElement value) {
    return "(" + expression(function) + ")(" + value + ")";
  }

  /** A formatter ends a file's one expression with a semicolon, which is no part of it. */
  private static String expression(String function) {
    return function.strip().replaceFirst(";$", "");
  }

  /** A value as a call takes it. */
  public static JsonObject argument(JsonElement value) {
    return Json.object("value", encode(value), "handles", List.of());
  }

  private static JsonObject encode(JsonElement value) {
    if (value instanceof JsonArray array) {
      return Json.object("a", array.asList().stream().map(PageValues::encode).toList());
    }
    if (value instanceof JsonObject object) {
      JsonArray members = new JsonArray();
      object
          .asMap()
          .forEach((name, member) -> members.add(Json.object("k", name, "v", encode(member))));
      return Json.object("o", members);
    }
    if (value instanceof JsonPrimitive plain) {
      return Json.object(plain.isString() ? "s" : plain.isNumber() ? "n" : "b", plain);
    }
    return Json.object("v", "null");
  }

  /** A value from a page. What JSON cannot hold, such as a date or a cycle, becomes null. */
  public static JsonElement decode(JsonElement encoded) {
    return decode(encoded.getAsJsonObject(), new HashMap<>());
  }

  private static JsonElement decode(JsonObject encoded, Map<String, JsonElement> finished) {
    JsonElement value = finished.getOrDefault(Json.text(encoded, "ref"), JsonNull.INSTANCE);
    if (encoded.has("a")) {
      JsonArray array = new JsonArray();
      Json.items(encoded, "a").forEach(item -> array.add(decode(item.getAsJsonObject(), finished)));
      value = array;
    } else if (encoded.has("o")) {
      JsonObject object = new JsonObject();
      for (JsonElement item : Json.items(encoded, "o")) {
        JsonObject member = item.getAsJsonObject();
        object.add(Json.text(member, "k"), decode(Json.child(member, "v"), finished));
      }
      value = object;
    }
    if (encoded.has("id")) {
      finished.put(Json.text(encoded, "id"), value);
    }
    return Stream.of("s", "n", "b").filter(encoded::has).map(encoded::get).findAny().orElse(value);
  }
}
