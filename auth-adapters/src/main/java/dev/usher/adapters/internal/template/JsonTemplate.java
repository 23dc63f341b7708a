package dev.usher.adapters.internal.template;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.adapters.internal.yaml.Node;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A YAML value that becomes JSON, with variables in its keys and strings. */
@FunctionalInterface
public interface JsonTemplate {
  /** A variable with this prefix lands as the JSON that it holds, not as a string. */
  String RAW = "json.";

  JsonNode fill(Variables variables);

  static JsonTemplate read(Node node, TemplateParser templates) {
    JsonNodeFactory json = JsonNodeFactory.instance;
    if (node.isMap()) {
      Map<Template, JsonTemplate> members = new LinkedHashMap<>();
      node.entries()
          .forEach(
              (key, value) -> members.put(templates.parse(key, value), read(value, templates)));
      return variables -> {
        ObjectNode object = json.objectNode();
        members.forEach((key, value) -> object.set(key.text(variables), value.fill(variables)));
        return object;
      };
    }
    if (node.isList()) {
      List<JsonTemplate> items = node.items().stream().map(item -> read(item, templates)).toList();
      return variables -> {
        ArrayNode array = json.arrayNode();
        items.forEach(item -> array.add(item.fill(variables)));
        return array;
      };
    }
    if (node.isNull()) {
      return variables -> json.nullNode();
    }
    if (node.literal().isPresent()) {
      JsonNode literal =
          node.literal().get() instanceof BigDecimal number
              ? json.numberNode(number)
              : json.booleanNode(node.flag());
      return variables -> literal;
    }
    Template text = templates.parse(node);
    return text.soleName().filter(name -> name.startsWith(RAW)).isPresent()
        ? variables -> parse(text, variables)
        : variables -> json.textNode(text.text(variables));
  }

  private static JsonNode parse(Template template, Variables variables) {
    try {
      return new JsonMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .readValue(template.text(variables), JsonNode.class);
    } catch (JsonProcessingException quotesTheValue) {
      throw template.position().error("the value is not JSON. Drop \"json.\" to use it as text.");
    }
  }
}
