package dev.usher.adapters.internal.yaml;

import dev.usher.UsherException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A YAML value. Each accessor either gives the shape that was asked for, or throws {@code
 * invalid_config} with the file, line and key.
 *
 * <p>A scalar keeps the characters that were typed, so {@code 007} and {@code 1.10} are not changed
 * by being read as text, and {@code "200"} is as good a number as {@code 200}.
 */
public final class Node {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,3})?");

  private final Position position;
  private final @Nullable String text;
  private final boolean quoted;
  private final @Nullable List<Node> items;
  private final @Nullable Map<String, Node> entries;

  private Node(
      Position position,
      @Nullable String text,
      boolean quoted,
      @Nullable List<Node> items,
      @Nullable Map<String, Node> entries) {
    this.position = position;
    this.text = text;
    this.quoted = quoted;
    this.items = items;
    this.entries = entries;
  }

  static Node scalar(Position position, String text, boolean quoted) {
    return new Node(position, text, quoted, null, null);
  }

  static Node list(Position position, List<Node> items) {
    return new Node(position, null, false, List.copyOf(items), null);
  }

  static Node map(Position position, Map<String, Node> entries) {
    return new Node(position, null, false, null, Collections.unmodifiableMap(entries));
  }

  Node movedTo(Position other) {
    return new Node(other, text, quoted, items, entries);
  }

  /** A copy in which the value under these keys, each of which must exist, is this text. */
  public Node replacing(List<String> path, String value) {
    if (path.isEmpty()) {
      return scalar(position, value, true);
    }
    Map<String, Node> copy = new LinkedHashMap<>(entries());
    copy.put(path.get(0), require(path.get(0)).replacing(path.subList(1, path.size()), value));
    return map(position, copy);
  }

  public Position position() {
    return position;
  }

  public UsherException error(String problem) {
    return position.error(problem);
  }

  public boolean isMap() {
    return entries != null;
  }

  public boolean isList() {
    return items != null;
  }

  public boolean isNull() {
    return text != null && !quoted && NULLS.contains(text);
  }

  /** Whether it is exactly this word. */
  public boolean is(String word) {
    return word.equals(text);
  }

  private boolean isBlank() {
    return !quoted && is("");
  }

  public String text() {
    if (isBlank()) {
      throw error("has no value. Put a value that starts with # in quotes, or it is a comment.");
    }
    if (text == null) {
      throw error(
          isList()
              ? "must be text, not a list. Put a value that starts with [ in quotes."
              : "must be text, not a map. Put a value that starts with { or holds \": \" in quotes.");
    }
    return text;
  }

  /** The boolean or number that an unquoted scalar is in JSON, if it is one. */
  public Optional<Object> literal() {
    if (text == null || quoted) {
      return Optional.empty();
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Optional.of(Boolean.valueOf(text));
    }
    return JSON_NUMBER.matcher(text).matches()
        ? Optional.of(new BigDecimal(text))
        : Optional.empty();
  }

  public boolean flag() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw error("must be true or false.");
    };
  }

  public int integer(int least, int most) {
    String digits = text().strip().replaceFirst("\\.0+$", "");
    long value = digits.matches("\\d{1,10}") ? Long.parseLong(digits) : Long.MIN_VALUE;
    if (value < least || value > most) {
      throw error(
          least == most
              ? "must be " + least + "."
              : "must be a whole number from " + least + " to " + most + ".");
    }
    return (int) value;
  }

  /** The text, which must be one of these words. */
  public String choice(Collection<String> words) {
    if (!words.contains(text())) {
      throw error("unknown value \"" + text() + "\". " + Spelling.advice(text(), words));
    }
    return text();
  }

  /** The items of a list. Anything else counts as a list of itself. */
  public List<Node> items() {
    return items == null ? List.of(this) : items;
  }

  /** The entries of a map, in the file's order. A key with nothing after it is an empty map. */
  public Map<String, Node> entries() {
    if (isNull()) {
      return Map.of();
    }
    if (entries == null) {
      throw error("must be a map of \"key: value\", with a space after each colon.");
    }
    return entries;
  }

  /** Refuses every other key. */
  public Node allowing(List<String> keys) {
    entries()
        .forEach(
            (key, value) -> {
              if (!keys.contains(key)) {
                throw unknownKey(key, value, keys);
              }
            });
    return this;
  }

  private UsherException unknownKey(String key, Node value, List<String> keys) {
    Position here = position.atLine(value.position.line());
    if (value.isBlank() && Spelling.nearest(key, keys).isEmpty()) {
      // Not echoed: it may be the tail of a password that a comma cut in two.
      return here.error(
          "has an unknown key with no value. Put a space after each colon, and put a value that"
              + " holds a comma in quotes.");
    }
    return here.error("unknown key \"" + key + "\". " + Spelling.advice(key, keys));
  }

  public Optional<Node> find(String key) {
    return Optional.ofNullable(entries().get(key));
  }

  public Node require(String key) {
    return find(key).orElseThrow(() -> error("needs the key \"" + key + "\"."));
  }

  /** Which of these keys the map has. It must have exactly one. */
  public String oneOf(List<String> keys) {
    List<String> present = keys.stream().filter(entries()::containsKey).toList();
    if (present.size() != 1) {
      throw error(
          "needs exactly one of "
              + String.join(", ", keys)
              + (present.isEmpty() ? "." : ", but has " + String.join(" and ", present) + "."));
    }
    return present.get(0);
  }
}
