package dev.usher.token.internal.cache;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.internal.QuietJson;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateCookies;
import dev.usher.token.internal.grant.Jwts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Every value in a browser state by its place, with JSON taken apart and cookie chunks joined. */
record StateValues(Map<String, String> byPlace) {
  static StateValues of(BrowserState state) {
    Map<String, String> items = new HashMap<>();
    state.cookies().stream()
        .sorted(
            Comparator.comparing((Cookie cookie) -> cookie.name().length())
                .thenComparing(Cookie::name))
        .forEach(
            cookie ->
                items.merge(StateCookies.family(cookie), cookie.value().reveal(), String::concat));
    for (Origin origin : state.origins()) {
      state
          .localStorage(origin)
          .forEach((key, value) -> items.put(origin + " local " + key, value.reveal()));
      state
          .sessionStorage(origin)
          .forEach((key, value) -> items.put(origin + " session " + key, value.reveal()));
      state
          .indexedDb(origin)
          .forEach(
              database ->
                  items.put(origin + " database " + database.name(), database.stores().reveal()));
    }
    Map<String, String> values = new HashMap<>(items);
    items.forEach(
        (place, text) ->
            QuietJson.parse(text).ifPresent(json -> addParts(place + " ", json, values)));
    return new StateValues(values);
  }

  private static void addParts(String place, JsonNode node, Map<String, String> values) {
    if (node.isTextual()) {
      values.put(place, node.textValue());
    } else if (node.isArray()) {
      for (int i = 0; i < node.size(); i++) {
        addParts(place + "/" + i, node.get(i), values);
      }
    } else {
      node.properties()
          .forEach(field -> addParts(place + "/" + field.getKey(), field.getValue(), values));
    }
  }

  /** What a later state has in the place where this one has a value. */
  Optional<Secret> successor(Secret value, StateValues later) {
    return byPlace.keySet().stream()
        .filter(place -> value.reveal().equals(byPlace.get(place)))
        .map(later.byPlace::get)
        .filter(Objects::nonNull)
        .min(Comparator.comparing(value.reveal()::equals))
        .map(Secret::of);
  }

  /** The values that a later state no longer has anywhere. */
  Set<String> lostIn(StateValues later) {
    Set<String> lost = new HashSet<>(byPlace.values());
    lost.removeAll(new HashSet<>(later.byPlace.values()));
    return lost;
  }

  /** Whom each JWT is about, by the token. */
  Map<Secret, String> jwtSubjects() {
    return Jwts.subjectsIn(String.join(" ", byPlace.values()));
  }
}
