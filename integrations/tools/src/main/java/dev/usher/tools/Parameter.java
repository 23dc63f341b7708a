package dev.usher.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.JsonNodes;
import java.util.List;

/** One argument of a tool. Its schema and its check come from here, so they cannot disagree. */
record Parameter(
    String name, Tool.Type type, String description, boolean required, List<String> choices) {

  ObjectNode schema() {
    ObjectNode schema = ToolJson.object().put("type", jsonType()).put("description", description);
    if (type == Tool.Type.TEXT_LIST) {
      schema.putObject("items").put("type", "string");
    }
    choices.forEach(choice -> schema.withArrayProperty("enum").add(choice));
    return schema;
  }

  boolean accepts(JsonNode value) {
    return switch (type) {
      case TEXT -> value.isTextual() && (choices.isEmpty() || choices.contains(value.asText()));
      case INTEGER -> value.canConvertToExactIntegral() && value.canConvertToInt();
      case FLAG -> value.isBoolean();
      case TEXT_LIST -> value.isArray() && JsonNodes.values(value).allMatch(JsonNode::isTextual);
    };
  }

  /** Completes "must be". */
  String expectation() {
    return switch (type) {
      case TEXT -> choices.isEmpty() ? "a string" : "one of " + String.join(", ", choices);
      case INTEGER -> "a whole number";
      case FLAG -> "true or false";
      case TEXT_LIST -> "an array of strings";
    };
  }

  private String jsonType() {
    return switch (type) {
      case TEXT -> "string";
      case INTEGER -> "integer";
      case FLAG -> "boolean";
      case TEXT_LIST -> "array";
    };
  }
}
