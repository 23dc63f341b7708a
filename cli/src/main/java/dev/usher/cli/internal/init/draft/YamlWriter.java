package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Lays out YAML as a person would, with comments. What an app supplied is quoted by JSON's rules,
 * which are YAML's too, so it stays a value.
 */
final class YamlWriter {
  private static final int WIDTH = 100;
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z_/][\\w/.-]*");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  private final StringBuilder text = new StringBuilder();

  YamlWriter comment(String comment) {
    text.append("# ").append(UNPRINTABLE.matcher(comment).replaceAll("?")).append('\n');
    return this;
  }

  YamlWriter gap() {
    text.append('\n');
    return this;
  }

  /** Adds a top-level key, whose children each get a line. */
  YamlWriter put(String key, Object value) {
    entry("", key, JsonTrees.JSON.valueToTree(value), !key.equals("expires"));
    return this;
  }

  private void entry(String indent, String key, JsonNode value, boolean spread) {
    String start = indent + flow(TextNode.valueOf(key)) + ":";
    String line = start + " " + flow(value);
    boolean fits = line.length() <= WIDTH && !spread && !key.equals("then");
    if (value.isEmpty() || fits) {
      text.append(line).append('\n');
      return;
    }
    text.append(start).append('\n');
    String inner = " ".repeat(indent.length() + 2);
    value.forEachEntry((name, child) -> entry(inner, name, child, child.has("then")));
    if (value.isArray()) {
      value.forEach(item -> item(inner, item));
    }
  }

  private void item(String indent, JsonNode item) {
    String line = indent + "- " + flow(item);
    if (!item.isObject() || item.isEmpty() || (line.length() <= WIDTH && item.size() > 1)) {
      text.append(line).append('\n');
      return;
    }
    String lead = indent + "- ";
    for (var field : item.properties()) {
      entry(lead, field.getKey(), field.getValue(), false);
      lead = indent + "  ";
    }
  }

  private static String flow(JsonNode node) {
    if (node.isObject() && !node.isEmpty()) {
      return node.propertyStream()
          .map(it -> flow(TextNode.valueOf(it.getKey())) + ": " + flow(it.getValue()))
          .collect(Collectors.joining(", ", "{ ", " }"));
    }
    if (node.isArray()) {
      return node.valueStream().map(YamlWriter::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    String value = node.asText();
    if (node.isTextual() && value.matches("[ -&(-~]*\"[ -&(-~]*")) {
      return "'" + value + "'";
    }
    if (node.isTextual() && PLAIN.matcher(value).matches()) {
      return value;
    }
    return UNPRINTABLE
        .matcher(node.toString())
        .replaceAll(it -> "\\\\U%08x".formatted(it.group().codePointAt(0)));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
