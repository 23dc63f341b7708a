package dev.usher.cli.internal.init.watch;

import dev.usher.cli.internal.init.recording.JsonTrees;
import java.util.List;

/**
 * Something visible on a page, as {@code markers.page.js} reports it.
 *
 * @param selector as Playwright writes it
 * @param text what the element must also say, or empty
 * @param loggedIn how good a sign of being logged in it would be; 0 if none
 * @param loggedOut the same, of being logged out
 */
record Marker(String selector, String css, String text, int loggedIn, int loggedOut) {
  static List<Marker> parse(String json) {
    return JsonTrees.parse(json).stream()
        .flatMap(list -> list.valueStream())
        .map(
            it ->
                new Marker(
                    it.path("selector").asText(),
                    it.path("css").asText(),
                    it.path("text").asText(),
                    it.path("loggedIn").asInt(),
                    it.path("loggedOut").asInt()))
        .toList();
  }

  boolean isAmong(List<Marker> others) {
    return others.stream().anyMatch(other -> selector.equals(other.selector));
  }
}
