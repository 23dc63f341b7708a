package dev.usher.tools.internal.outline;

import static java.util.stream.Collectors.joining;

import dev.usher.secret.internal.JsonStrings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An element of an aria snapshot, or a run of text, whose role is {@code text}. */
public final class AriaNode {
  // A key is quoted when it has ": " in it, so the first colon outside quotes ends it.
  private static final Pattern ENTRY =
      Pattern.compile(
          "( *+)- (?:'((?:[^']++|'')*+)'|((?:[^:]++|:(?! |$))*+))(?:: ?(.*+))?", Pattern.DOTALL);
  private static final Pattern KEY =
      Pattern.compile("(\\S*+)(?: (\"(?:[^\"\\\\]++|\\\\.)*+\"))?(.*+)", Pattern.DOTALL);
  private static final Pattern ATTRIBUTE = Pattern.compile("\\[([\\w-]++)(?:=([^]]*+))?]");
  private static final Pattern HEX_ESCAPE = Pattern.compile("\\G((?:[^\\\\]|\\\\[^x])*+)\\\\x");

  /** What is nested deeper is kept at this depth, so that no page can overflow the stack. */
  private static final int DEEPEST = 150;

  private static final Set<String> FIELDS =
      Set.of("textbox", "searchbox", "spinbutton", "combobox", "slider");
  private static final Set<String> PRESSED =
      Set.of(
          "link",
          "button",
          "checkbox",
          "radio",
          "switch",
          "tab",
          "option",
          "treeitem",
          "menuitem",
          "menuitemcheckbox",
          "menuitemradio");

  private final String role;
  private final String name;
  private final int indent;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final List<AriaNode> children = new ArrayList<>();

  private AriaNode(String role, String name, int indent) {
    this.role = role;
    this.name = name;
    this.indent = indent;
  }

  /** The tree of a snapshot, under a root that stands for no element. */
  public static AriaNode parse(String snapshot) {
    AriaNode root = new AriaNode("generic", "", -1);
    Deque<AriaNode> open = new ArrayDeque<>(List.of(root));
    for (String line : snapshot.split("\n", -1)) {
      Matcher entry = ENTRY.matcher(line);
      if (entry.matches()) {
        while (open.element().indent >= entry.end(1) || open.size() > DEEPEST) {
          open.pop();
        }
        String key = entry.group(2) == null ? entry.group(3) : entry.group(2).replace("''", "'");
        String value = unquote(Objects.requireNonNullElse(entry.group(4), ""));
        if (key.startsWith("/")) {
          open.element().attributes.put(key, value);
        } else if (key.equals("text")) {
          open.element().addText(value);
        } else {
          AriaNode element = element(key, entry.end(1));
          element.addText(value);
          open.element().children.add(element);
          open.push(element);
        }
      }
    }
    return root;
  }

  private static AriaNode element(String key, int indent) {
    Matcher parts = KEY.matcher(key);
    if (!parts.matches()) {
      return new AriaNode("generic", "", indent);
    }
    String name = unquote(Objects.requireNonNullElse(parts.group(2), ""));
    AriaNode node = new AriaNode(parts.group(1), name, indent);
    Matcher attribute = ATTRIBUTE.matcher(parts.group(3));
    while (attribute.find()) {
      node.attributes.put(attribute.group(1), Objects.requireNonNullElse(attribute.group(2), ""));
    }
    return node;
  }

  /** Icon fonts draw with private characters, which say nothing to a reader. */
  private static String unquote(String text) {
    String plain =
        text.startsWith("\"")
            ? JsonStrings.parse("[" + HEX_ESCAPE.matcher(text).replaceAll("$1\\\\u00") + "]")
                .map(array -> array.path(0).asText())
                .orElse(text)
            : text;
    return plain.replaceAll("\\p{Co}", "").strip();
  }

  private void addText(String text) {
    if (!text.isEmpty()) {
      children.add(new AriaNode("text", text, Integer.MAX_VALUE));
    }
  }

  String role() {
    return role;
  }

  boolean is(String wanted) {
    return role.equals(wanted);
  }

  /** The accessible name, or the text of a text node. */
  String name() {
    return name;
  }

  /** Empty for text, and for an element that has no box or takes no pointer events. */
  String ref() {
    return attribute("ref");
  }

  /** One such as {@code level} or {@code /url}. Empty if it is absent or has no value. */
  String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  boolean has(String key) {
    return attributes.containsKey(key);
  }

  List<AriaNode> children() {
    return children;
  }

  boolean isField() {
    return FIELDS.contains(role);
  }

  /** Whether it is a field, a checkbox, a radio button or a switch. */
  boolean holdsValue() {
    return isField() || is("checkbox") || is("radio") || is("switch");
  }

  /** Whether it takes input, by its role or because the page gives it a pointer cursor. */
  boolean isControl() {
    return isField() || PRESSED.contains(role) || has("cursor");
  }

  /** All that is nested in it, in page order. */
  List<AriaNode> descendants() {
    List<AriaNode> all = new ArrayList<>();
    collect(all);
    return all;
  }

  private void collect(List<AriaNode> all) {
    for (AriaNode child : children) {
      all.add(child);
      child.collect(all);
    }
  }

  /** What it reads as: its content, or its name if it has none. */
  public String text() {
    return children.isEmpty() ? name : words(children.stream().map(AriaNode::text));
  }

  /** Whether this text shows in it, as content or as a name. Case and spacing do not count. */
  public boolean shows(String wanted) {
    String needle = TextSearch.normal(wanted);
    return TextSearch.normal(text()).contains(needle)
        || descendants().stream()
            .flatMap(node -> Stream.of(node.name, node.attribute("/placeholder")))
            .anyMatch(label -> TextSearch.normal(label).contains(needle));
  }

  /** A snapshot trims each run of text, so this puts back the spaces that prose would have. */
  static String words(Stream<String> runs) {
    return runs.filter(run -> !run.isEmpty())
        .map(run -> ".,;:!?)".indexOf(run.charAt(0)) < 0 ? " " + run : run)
        .collect(joining())
        .strip();
  }
}
