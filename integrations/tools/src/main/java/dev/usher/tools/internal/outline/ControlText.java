package dev.usher.tools.internal.outline;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes a control as a snapshot would, on one line: role, name, state, ref and value. */
final class ControlText {
  private static final int LONGEST_NAME = 80;
  private static final int MOST_OPTIONS = 12;
  private static final List<String> STATES =
      List.of("checked", "disabled", "expanded", "invalid", "pressed", "selected");

  private ControlText() {}

  static String of(AriaNode control) {
    String role = control.is("generic") ? "clickable" : control.role();
    String value = OutlineLine.cut(value(control), LONGEST_NAME);
    return title(role, label(control))
        + STATES.stream()
            .filter(control::has)
            .map(state -> state(control, state))
            .collect(joining())
        + ref(control)
        + (value.isEmpty() ? "" : ": " + value)
        + choices(control);
  }

  /** All that it says, uncut. */
  static String words(AriaNode control) {
    return AriaNode.words(
        Stream.of(label(control), control.attribute("/placeholder"), ownText(control)).distinct());
  }

  static String title(String role, String name) {
    return name.isEmpty() ? role : role + " \"" + OutlineLine.cut(name, LONGEST_NAME) + "\"";
  }

  static String ref(AriaNode node) {
    return node.ref().isEmpty() ? "" : " [ref=" + node.ref() + "]";
  }

  /** The outermost controls inside a control, such as the items of a menu that it has opened. */
  static List<AriaNode> nested(AriaNode control) {
    List<AriaNode> found = new ArrayList<>();
    for (AriaNode child : control.children()) {
      if (!child.isControl()) {
        found.addAll(nested(child));
      } else if (!isListedOption(child)) {
        found.add(child);
      }
    }
    return found;
  }

  /** An option of a closed select has no box, and is chosen by its label. */
  private static boolean isListedOption(AriaNode node) {
    return node.is("option") && node.ref().isEmpty();
  }

  private static String state(AriaNode control, String state) {
    String value = control.attribute(state);
    return " [" + state + (value.isEmpty() ? "" : "=" + value) + "]";
  }

  private static String label(AriaNode control) {
    if (!control.name().isEmpty()) {
      return control.name();
    }
    String text = control.isField() ? control.attribute("/placeholder") : ownText(control);
    String url = control.attribute("/url");
    return text.isEmpty() && !url.matches("#|javascript:.*") ? url : text;
  }

  private static String value(AriaNode control) {
    List<AriaNode> options = options(control);
    if (!options.isEmpty()) {
      return options.stream()
          .filter(option -> option.has("selected"))
          .map(AriaNode::text)
          .collect(joining(", "));
    }
    // A widget that is named by its label shows its choice as content.
    boolean holdsValue =
        control.isField()
            || (!control.name().isEmpty()
                && !TextSearch.normal(control.name())
                    .contains(TextSearch.normal(ownText(control))));
    return holdsValue ? ownText(control) : "";
  }

  private static String choices(AriaNode control) {
    List<AriaNode> options = options(control);
    int more = options.size() - MOST_OPTIONS;
    return options.isEmpty()
        ? ""
        : options.stream()
            .limit(MOST_OPTIONS)
            .map(option -> OutlineLine.cut(option.text(), LONGEST_NAME))
            .collect(joining(" | ", " (of ", more > 0 ? " | " + more + " more)" : ")"));
  }

  private static List<AriaNode> options(AriaNode control) {
    return control.is("combobox")
        ? control.descendants().stream().filter(ControlText::isListedOption).toList()
        : List.of();
  }

  /** Its text, less that of the controls that get lines of their own. */
  private static String ownText(AriaNode node) {
    return AriaNode.words(
        node.children().stream()
            .filter(child -> !child.isControl() || isListedOption(child))
            .map(child -> child.children().isEmpty() ? child.name() : ownText(child))
            .distinct());
  }
}
