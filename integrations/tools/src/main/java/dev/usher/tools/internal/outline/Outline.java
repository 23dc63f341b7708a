package dev.usher.tools.internal.outline;

import static java.util.stream.Collectors.joining;

import dev.usher.tools.internal.outline.OutlineLine.Kind;
import dev.usher.tools.internal.outline.OutlineLine.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A page as short lines: one for each control, row or run of text, and none for layout. */
public final class Outline {
  private static final int LONGEST_TEXT = 160;

  /** Text this short may be something to hover over or drag, so it gets a ref. */
  private static final int LONGEST_HANDLE = 40;

  private static final int MOST_CONTROLS_IN_A_LINE = 8;

  private static final Map<String, Zone> LANDMARKS =
      Map.of(
          "dialog", Zone.OVERLAY,
          "alertdialog", Zone.OVERLAY,
          "alert", Zone.OVERLAY,
          "banner", Zone.NAVIGATION,
          "navigation", Zone.NAVIGATION,
          "contentinfo", Zone.FOOTER);
  private static final Set<String> REGIONS = Set.of("iframe", "listbox", "tree", "application");
  private static final Set<String> NAMED_REGIONS =
      Set.of("group", "radiogroup", "region", "form", "table", "grid", "list", "tabpanel", "menu");
  private static final Set<String> ONE_LINE = Set.of("row", "paragraph", "listitem", "heading");
  private static final Set<String> BLOCKS = Set.of("list", "table", "grid", "menu", "heading");

  private record Place(Zone zone, int depth, String anchor) {}

  private final List<OutlineLine> lines = new ArrayList<>();
  private final int longestText;
  private final boolean controlsOnly;

  private Outline(AriaNode page, int longestText, boolean controlsOnly) {
    this.longestText = longestText;
    this.controlsOnly = controlsOnly;
    add(page, new Place(Zone.CONTENT, 0, ""));
  }

  public static Outline of(AriaNode page) {
    return new Outline(page, LONGEST_TEXT, false);
  }

  static Outline uncut(AriaNode page) {
    return new Outline(page, Integer.MAX_VALUE, false);
  }

  /** Every control and heading, one to a line, and no other text. */
  public static String controls(AriaNode page) {
    return new Outline(page, LONGEST_TEXT, true)
        .lines.stream().map(OutlineLine::indented).collect(joining("\n"));
  }

  List<OutlineLine> lines() {
    return lines;
  }

  private void add(AriaNode node, Place around) {
    Place place =
        node.ref().isEmpty() ? around : new Place(around.zone(), around.depth(), node.ref());
    if (node.isControl()) {
      addControl(node, place);
    } else if (isRegion(node)) {
      addRegion(node, place);
    } else if (node.is("heading") && controlsIn(node).isEmpty()) {
      emit("heading \"" + cut(node.text()) + "\"", node.text(), Kind.HEADING, place);
    } else if (!controlsOnly && fitsOneLine(node)) {
      addLine(node, place);
    } else {
      node.children().forEach(child -> add(child, place));
    }
  }

  private void addControl(AriaNode control, Place place) {
    List<AriaNode> nested = ControlText.nested(control);
    String words = ControlText.words(control);
    boolean onlyWraps = control.is("generic") && words.isEmpty() && !nested.isEmpty();
    if (!onlyWraps) {
      dropLabelOf(control);
      emit(ControlText.of(control), words, kindOf(List.of(control)), place);
    }
    nested.forEach(inner -> add(inner, place));
  }

  /** A wrapper of the footer and its neighbours, such as a row of legal links, is footer too. */
  private static Zone zoneOf(AriaNode region, Zone around) {
    if (around == Zone.OVERLAY) {
      return around;
    }
    boolean footer =
        region.is("group") && region.children().stream().anyMatch(child -> child.is("contentinfo"));
    return footer ? Zone.FOOTER : LANDMARKS.getOrDefault(region.role(), around);
  }

  private static boolean isRegion(AriaNode node) {
    return LANDMARKS.containsKey(node.role())
        || REGIONS.contains(node.role())
        || (NAMED_REGIONS.contains(node.role()) && !node.name().isEmpty());
  }

  private void addRegion(AriaNode node, Place place) {
    Zone zone = zoneOf(node, place.zone());
    boolean chosenFrom = node.is("listbox");
    String title = ControlText.title(node.role(), node.name());
    String shown = (chosenFrom ? title + ControlText.ref(node) : title) + ":";
    int start = lines.size();
    emit(shown, node.name(), Kind.REGION, new Place(zone, place.depth(), place.anchor()));
    Place inside = new Place(zone, place.depth() + 1, place.anchor());
    node.children().forEach(child -> add(child, inside));
    if (lines.size() == start + 1 && !chosenFrom) {
      lines.remove(start);
    }
  }

  /** A field's name says what its label does. */
  private void dropLabelOf(AriaNode control) {
    if (!lines.isEmpty() && !control.is("link") && !control.is("button")) {
      OutlineLine last = lines.get(lines.size() - 1);
      if ((last.kind() == Kind.TEXT
              || (control.holdsValue() && last.shown().startsWith("clickable")))
          && last.words().equals(control.name())) {
        lines.remove(lines.size() - 1);
      }
    }
  }

  /** A checkbox has its label after it. */
  private boolean labelsLast(String text) {
    if (lines.isEmpty()) {
      return false;
    }
    OutlineLine last = lines.get(lines.size() - 1);
    return last.kind() == Kind.FIELD && last.words().equals(text);
  }

  private static boolean fitsOneLine(AriaNode node) {
    if (node.children().stream().allMatch(child -> child.is("text"))) {
      return true;
    }
    boolean prose = node.children().stream().anyMatch(child -> child.is("text"));
    if (!prose && !ONE_LINE.contains(node.role())) {
      return false;
    }
    boolean structured =
        node.descendants().stream()
            .anyMatch(
                inner ->
                    BLOCKS.contains(inner.role())
                        || isRegion(inner)
                        || (inner.isField() && !node.is("row"))
                        || (inner.is("paragraph") && !ONE_LINE.contains(node.role())));
    return !structured
        && (node.is("paragraph") || controlsIn(node).size() <= MOST_CONTROLS_IN_A_LINE);
  }

  private void addLine(AriaNode node, Place place) {
    List<AriaNode> controls = controlsIn(node);
    String words =
        AriaNode.words(
            Stream.concat(
                Stream.of(node.text()),
                controls.stream()
                    .map(ControlText::words)
                    .filter(label -> !node.text().contains(label))));
    if (controls.isEmpty()
        && (words.codePoints().allMatch(Outline::isFiller) || labelsLast(words))) {
      return;
    }
    String shown =
        node.is("row") && !node.children().isEmpty()
            ? node.children().stream().map(this::inline).collect(joining(" | "))
            : inline(node);
    boolean handle =
        controls.isEmpty() && words.length() <= LONGEST_HANDLE && !node.is("paragraph");
    Kind kind = node.is("heading") ? Kind.HEADING : kindOf(controls);
    emit(handle ? shown + ControlText.ref(node) : shown, words, kind, place);
  }

  private static boolean isFiller(int character) {
    return " /|·•:,".indexOf(character) >= 0;
  }

  private String inline(AriaNode node) {
    if (node.isControl()) {
      return AriaNode.words(
          Stream.concat(
              Stream.of(ControlText.of(node)),
              ControlText.nested(node).stream().map(this::inline)));
    }
    if (node.is("img") && node.children().isEmpty()) {
      return ControlText.title("img", node.name());
    }
    return controlsIn(node).isEmpty()
        ? cut(node.text())
        : AriaNode.words(
            node.children().stream().filter(child -> !labelsAField(child, node)).map(this::inline));
  }

  private static boolean labelsAField(AriaNode child, AriaNode parent) {
    return !child.isControl()
        && parent.children().stream()
            .anyMatch(
                field ->
                    field.holdsValue()
                        && field.name().equals(child.text())
                        && controlsIn(child).isEmpty());
  }

  private static List<AriaNode> controlsIn(AriaNode node) {
    return node.descendants().stream().filter(AriaNode::isControl).toList();
  }

  private static Kind kindOf(List<AriaNode> controls) {
    if (controls.isEmpty()) {
      return Kind.TEXT;
    }
    if (controls.stream().anyMatch(AriaNode::holdsValue)) {
      return Kind.FIELD;
    }
    return controls.stream().allMatch(control -> control.is("link")) ? Kind.LINK : Kind.BUTTON;
  }

  private String cut(String text) {
    return OutlineLine.cut(text, longestText);
  }

  private void emit(String shown, String words, Kind kind, Place place) {
    lines.add(new OutlineLine(shown, words, place.anchor(), kind, place.zone(), place.depth()));
  }
}
