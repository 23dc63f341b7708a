package dev.usher.tools.internal.outline;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A page as Markdown, for reading. It has no refs. */
public final class Markdown {
  private static final Set<String> INLINE =
      Set.of(
          "text",
          "link",
          "strong",
          "emphasis",
          "code",
          "img",
          "time",
          "mark",
          "deletion",
          "insertion",
          "subscript",
          "superscript");

  private final Map<String, String> preformatted = new HashMap<>();

  private Markdown() {}

  /**
   * Renders a tree.
   *
   * @param verbatim the page's preformatted blocks. A snapshot collapses white space, so a block
   *     stands in for the element that has its very characters. One with anything masked has none.
   */
  public static String of(AriaNode page, List<String> verbatim) {
    Markdown markdown = new Markdown();
    verbatim.forEach(block -> markdown.preformatted.put(squeezed(block), block));
    return String.join("\n\n", markdown.blocks(page));
  }

  private static String squeezed(String text) {
    return text.replaceAll("[\\s\\p{Z}]+", "");
  }

  private List<String> blocks(AriaNode parent) {
    List<String> blocks = new ArrayList<>();
    List<String> run = new ArrayList<>();
    for (AriaNode child : parent.children()) {
      String code = preformatted.isEmpty() ? null : preformatted.get(squeezed(child.text()));
      if (code == null && isInline(child)) {
        run.add(inline(child));
      } else {
        blocks.add(AriaNode.words(run.stream()));
        run.clear();
        blocks.add(code == null ? block(child) : fenced(code));
      }
    }
    blocks.add(AriaNode.words(run.stream()));
    blocks.removeIf(String::isBlank);
    return blocks;
  }

  private static boolean isInline(AriaNode node) {
    return INLINE.contains(node.role()) || (node.isControl() && !node.has("cursor"));
  }

  private static String fenced(String code) {
    String fence = "```";
    while (code.contains(fence)) {
      fence += "`";
    }
    return fence + "\n" + code.stripTrailing() + "\n" + fence;
  }

  private String block(AriaNode node) {
    return switch (node.role()) {
      case "heading" -> "#".repeat(level(node)) + " " + content(node);
      case "paragraph", "caption", "term" -> content(node);
      case "list" -> node.children().stream().map(this::item).collect(joining("\n"));
      case "table", "grid", "treegrid" -> table(node);
      case "blockquote" -> String.join("\n\n", blocks(node)).replaceAll("(?m)^", "> ");
      case "separator" -> "---";
      default -> node.children().isEmpty() ? node.name() : String.join("\n\n", blocks(node));
    };
  }

  private static int level(AriaNode heading) {
    String level = heading.attribute("level");
    return level.matches("[1-6]") ? Integer.parseInt(level) : 2;
  }

  private String item(AriaNode item) {
    String text = item.is("listitem") ? String.join("\n", blocks(item)) : inline(item);
    return "- " + text.replace("\n", "\n  ");
  }

  private String table(AriaNode table) {
    List<AriaNode> inside = table.descendants();
    if (inside.stream().anyMatch(node -> node.is("table") || node.is("heading"))) {
      // It lays the page out, and holds no data.
      return String.join("\n\n", blocks(table));
    }
    List<String> lines = new ArrayList<>();
    for (AriaNode row : inside.stream().filter(node -> node.is("row")).toList()) {
      lines.add(
          row.children().stream()
              .map(cell -> content(cell).replace("|", "\\|"))
              .collect(joining(" | ", "| ", " |")));
      if (lines.size() == 1) {
        lines.add("|" + " --- |".repeat(row.children().size()));
      }
    }
    inside.stream()
        .filter(node -> node.is("caption"))
        .forEach(caption -> lines.add(0, content(caption) + "\n"));
    return String.join("\n", lines);
  }

  private String inline(AriaNode node) {
    if (node.holdsValue()) {
      String value = node.isField() && !node.children().isEmpty() ? chosen(node) : "";
      return "[" + node.name() + ": " + (node.has("checked") ? "checked" : value) + "]";
    }
    String text = content(node);
    if (text.isEmpty()) {
      return "";
    }
    String url = node.attribute("/url");
    return switch (node.role()) {
      case "link" -> url.matches("#?|javascript:.*") ? text : "[" + text + "](" + url + ")";
      case "img" -> "![" + text + "]";
      case "strong" -> "**" + text + "**";
      case "emphasis" -> "*" + text + "*";
      case "code" -> "`" + text + "`";
      case "deletion" -> "~~" + text + "~~";
      default -> text;
    };
  }

  private static String chosen(AriaNode field) {
    List<AriaNode> options =
        field.descendants().stream().filter(node -> node.is("option")).toList();
    return options.isEmpty()
        ? field.text()
        : AriaNode.words(
            options.stream().filter(option -> option.has("selected")).map(AriaNode::text));
  }

  private String content(AriaNode node) {
    return node.children().isEmpty()
        ? node.name()
        : AriaNode.words(node.children().stream().map(this::inline));
  }
}
