package dev.usher.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.JsonNodes;
import java.util.List;
import java.util.function.Predicate;

/**
 * One argument of a tool. Its schema and its check are made together, so they cannot disagree.
 *
 * @param expectation completes "must be"
 */
record Parameter(
    String name,
    boolean required,
    ObjectNode schema,
    Predicate<JsonNode> check,
    String expectation) {
  private static final int MOST_ITEMS = 100;

  /** One of a public type. Text, or each text of a list, may be held to some choices. */
  static Parameter of(
      String name, Tool.Type type, String description, boolean required, List<String> choices) {
    ObjectNode text = typed("string");
    choices.forEach(choice -> text.withArray("enum").add(choice));
    Predicate<JsonNode> isText =
        value -> value.isTextual() && (choices.isEmpty() || choices.contains(value.asText()));
    String among = String.join(", ", choices);
    Parameter parameter =
        switch (type) {
          case TEXT ->
              new Parameter(
                  name, required, text, isText, choices.isEmpty() ? "a string" : "one of " + among);
          case INTEGER ->
              new Parameter(
                  name,
                  required,
                  typed("integer"),
                  value -> value.canConvertToExactIntegral() && value.canConvertToInt(),
                  "a whole number");
          case FLAG ->
              new Parameter(name, required, typed("boolean"), JsonNode::isBoolean, "true or false");
          case TEXT_LIST ->
              new Parameter(
                  name,
                  required,
                  typed("array").set("items", text),
                  value -> isArrayOf(value, isText),
                  "an array of " + (choices.isEmpty() ? "strings" : among));
        };
    if (!description.isEmpty()) {
      parameter.schema.put("description", description);
    }
    return parameter;
  }

  /** A list that must be given, of objects. The tool checks their members. */
  static Parameter objects(String name, List<Parameter> members) {
    return new Parameter(
        name,
        true,
        typed("array").set("items", schemaOf(members)),
        value ->
            isArrayOf(value, JsonNode::isObject) && !value.isEmpty() && value.size() <= MOST_ITEMS,
        "an array of 1 to " + MOST_ITEMS + " objects");
  }

  static Parameter anyObject(String name) {
    return new Parameter(name, false, typed("object"), JsonNode::isObject, "an object");
  }

  /** The schema of an object with these members. */
  static ObjectNode schemaOf(List<Parameter> members) {
    ObjectNode schema = typed("object");
    ObjectNode properties = schema.putObject("properties");
    members.forEach(member -> properties.set(member.name, member.schema));
    members.stream()
        .filter(Parameter::required)
        .forEach(member -> schema.withArray("required").add(member.name));
    return schema;
  }

  private static ObjectNode typed(String type) {
    return ToolJson.object().put("type", type);
  }

  private static boolean isArrayOf(JsonNode value, Predicate<JsonNode> item) {
    return value.isArray() && JsonNodes.values(value).allMatch(item);
  }
}
