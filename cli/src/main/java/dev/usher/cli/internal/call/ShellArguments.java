package dev.usher.cli.internal.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.tools.Tool;
import java.util.List;
import java.util.Map;

/**
 * A tool's arguments as {@code name=value} words. The schema decides a value's type, so that text
 * which looks like a number or like JSON stays text.
 */
final class ShellArguments {
  private final Tool tool;
  private final JsonNode schema;

  ShellArguments(Tool tool) {
    this.tool = tool;
    schema = JsonStrings.parse(tool.inputSchema()).orElseThrow();
  }

  /** The tool itself refuses a name or a value that does not fit. No message quotes a value. */
  ObjectNode parse(List<String> words) {
    ObjectNode arguments = JsonNodeFactory.instance.objectNode();
    for (String word : words) {
      String[] parts = word.split("=", 2);
      if (word.startsWith("{") && json(word) instanceof ObjectNode whole) {
        arguments.setAll(whole);
      } else if (parts.length == 2) {
        add(arguments, parts[0], parts[1]);
      } else if (type(property(word)).equals("boolean")) {
        arguments.put(word, true);
      } else {
        throw invalid(
            "Write each argument as name=value, in quotes if it has a space: " + synopsis());
      }
    }
    return arguments;
  }

  boolean needs(String name) {
    for (JsonNode required : schema.path("required")) {
      if (required.asText().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** How to call it, what it does, and what each argument means. */
  String help() {
    StringBuilder help = new StringBuilder(synopsis()).append("\n  ").append(tool.description());
    for (Map.Entry<String, JsonNode> argument : schema.path("properties").properties()) {
      String description = argument.getValue().path("description").asText();
      if (!description.isEmpty() && !argument.getKey().equals("session")) {
        help.append("\n    ").append(argument.getKey()).append(": ").append(description);
      }
    }
    return help.toString();
  }

  private String synopsis() {
    StringBuilder line = new StringBuilder(tool.name());
    for (Map.Entry<String, JsonNode> argument : schema.path("properties").properties()) {
      JsonNode choices = argument.getValue().path("enum");
      String value =
          choices.isEmpty()
              ? type(argument.getValue())
              : choices.toString().replaceAll("[\\[\\]\"]", "").replace(',', '|');
      line.append(
          (needs(argument.getKey()) ? " %s=%s" : " [%s=%s]").formatted(argument.getKey(), value));
    }
    return line.toString();
  }

  private void add(ObjectNode arguments, String name, String value) {
    JsonNode property = property(name);
    if (type(property).equals("array")) {
      if (json(value).isArray()) {
        json(value).forEach(arguments.withArrayProperty(name)::add);
      } else {
        arguments.withArrayProperty(name).add(typed(property.path("items"), value));
      }
    } else if (arguments.replace(name, typed(property, value)) != null) {
      throw invalid("\"%.40s\" is given twice.".formatted(name));
    }
  }

  private static JsonNode typed(JsonNode property, String value) {
    return type(property).equals("string") ? TextNode.valueOf(value) : json(value);
  }

  private static JsonNode json(String value) {
    // Inside brackets, a number or a flag parses too.
    return JsonStrings.parse("[" + value + "]")
        .filter(values -> values.size() == 1)
        .map(values -> values.get(0))
        .orElse(TextNode.valueOf(value));
  }

  private JsonNode property(String name) {
    return schema.path("properties").path(name);
  }

  private static String type(JsonNode property) {
    return property.path("type").asText("string");
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
