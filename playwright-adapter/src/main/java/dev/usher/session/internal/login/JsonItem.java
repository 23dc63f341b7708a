package dev.usher.session.internal.login;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.usher.secret.Secret;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A storage item that holds a JSON object. Many apps read one into their state and write it back
 * with fields of their own, which replaces nothing that the login put there.
 */
final class JsonItem {
  private JsonItem() {}

  /** Whether the page's value is an object that still has every field of ours, unchanged. */
  static boolean keeps(Secret theirs, @Nullable Secret ours) {
    return ours != null
        && parse(ours).flatMap(part -> parse(theirs).filter(all -> holds(all, part))).isPresent();
  }

  /** The next value, with the fields that the page had added to the one before it. */
  static Secret carryOver(Secret theirs, Secret before, Secret next) {
    Optional<JsonObject> merged = parse(next);
    merged.ifPresent(
        to -> parse(theirs).ifPresent(from -> parse(before).ifPresent(old -> copy(from, old, to))));
    return merged.map(object -> Secret.of(object.toString())).orElse(next);
  }

  private static boolean holds(@Nullable JsonElement all, JsonElement part) {
    if (all instanceof JsonObject whole && part instanceof JsonObject fields) {
      return fields.entrySet().stream().allMatch(f -> holds(whole.get(f.getKey()), f.getValue()));
    }
    return part.equals(all);
  }

  private static void copy(JsonObject from, JsonObject old, JsonObject to) {
    for (String key : from.keySet()) {
      if (!old.has(key) && !to.has(key)) {
        to.add(key, from.get(key));
      } else if (from.get(key) instanceof JsonObject innerFrom
          && old.get(key) instanceof JsonObject innerOld
          && to.get(key) instanceof JsonObject innerTo) {
        copy(innerFrom, innerOld, innerTo);
      }
    }
  }

  private static Optional<JsonObject> parse(Secret value) {
    try {
      return JsonParser.parseString(value.reveal()) instanceof JsonObject object
          ? Optional.of(object)
          : Optional.empty();
    } catch (JsonParseException notJson) {
      return Optional.empty();
    }
  }
}
