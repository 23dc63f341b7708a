package dev.usher.bench.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The elements that results have shown of the current page. All three tools write them alike. */
final class Sightings {
  /** An element, whose ref is empty if the result gave it none. */
  record Sighting(String role, String name, String ref) {}

  private static final Pattern LINE_START = Pattern.compile("^\\s*(?:[-+~] )?'?");
  private static final Pattern ELEMENT =
      Pattern.compile(
          "(\\w+)(?: \"((?:[^\"\\\\]|\\\\.)*+)\")?((?: \\[[^]]*])*+)(?::? ?([^\"\\[]*)$)?");
  private static final Pattern TEXT = Pattern.compile("([^\"\\[]+) \\[ref=(\\w+)]");
  private static final Pattern REF = Pattern.compile("ref=(\\w+)");

  /** The newest result comes first. */
  private final List<List<Sighting>> results = new ArrayList<>();

  void add(String result) {
    List<Sighting> seen = new ArrayList<>();
    result.lines().forEach(line -> read(LINE_START.matcher(line).replaceFirst(""), seen));
    results.add(0, seen);
  }

  void clear() {
    results.clear();
  }

  private static void read(String line, List<Sighting> seen) {
    Matcher text = TEXT.matcher(line);
    if (text.matches()) {
      seen.add(new Sighting(text.group(1), text.group(1), text.group(2)));
      return;
    }
    if (line.startsWith("text: ") && !seen.isEmpty() && seen.get(seen.size() - 1).name.isEmpty()) {
      Sighting parent = seen.remove(seen.size() - 1);
      seen.add(new Sighting(parent.role, plain(line.substring("text: ".length())), parent.ref));
      return;
    }
    for (Matcher element = ELEMENT.matcher(line); element.find(); ) {
      Matcher ref = REF.matcher(element.group(3));
      String name = element.group(element.group(2) == null ? 4 : 2);
      if (ref.find()) {
        seen.add(new Sighting(element.group(1), name == null ? "" : plain(name), ref.group(1)));
      } else if (element.group(2) != null) {
        seen.add(new Sighting(element.group(1), plain(element.group(2)), ""));
      }
    }
  }

  private static String plain(String name) {
    return name.replaceAll("\\p{Co}|\\\\[nt]", " ").strip();
  }

  /** One with the whole label is preferred to one that starts with it, and a menu to its label. */
  Optional<Sighting> find(Element wanted) {
    Predicate<Sighting> hasRole =
        seen -> wanted.role().isEmpty() || seen.role.matches(wanted.role());
    Predicate<Sighting> named = seen -> seen.name.equals(wanted.label());
    Predicate<Sighting> starts = seen -> seen.name.startsWith(wanted.label());
    Predicate<Sighting> hasRef = seen -> !seen.ref.isEmpty();
    if (wanted.follows()) {
      return results.stream()
          .flatMap(result -> result.stream().dropWhile(named.negate()).skip(1).filter(hasRole))
          .findFirst();
    }
    if (wanted.isField()) {
      // Of two with one label, the later is a dialog's, and covers the other.
      return results.stream()
          .flatMap(
              result ->
                  result.stream()
                      .filter(hasRole.and(starts))
                      .reduce((earlier, later) -> later)
                      .stream())
          .findFirst();
    }
    Predicate<Sighting> labelInside =
        seen -> seen.role.matches("strong|generic|clickable|StaticText");
    return first(hasRole.and(named).and(hasRef))
        .or(() -> first(hasRole.and(named)))
        .or(() -> first(hasRole.and(starts)))
        .or(() -> first(labelInside.and(named)).filter(seen -> wanted.role().startsWith("menu")));
  }

  private Optional<Sighting> first(Predicate<Sighting> test) {
    return results.stream().flatMap(List::stream).filter(test).findFirst();
  }
}
