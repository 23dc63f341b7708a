package dev.usher.secret.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.usher.internal.JsonNodes;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Visits each string and whole number of a JSON tree, with the name that it stands under. */
public final class JsonStrings {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();

  /** The last two are how Playwright serializes a value and a string. */
  private static final Set<String> VALUE_KEYS = Set.of("value", "v", "s");

  private final UnaryOperator<String> keys;
  private final BinaryOperator<String> values;

  private JsonStrings(UnaryOperator<String> keys, BinaryOperator<String> values) {
    this.keys = keys;
    this.values = values;
  }

  /** The object or array that the text holds, if it holds one. */
  public static Optional<JsonNode> parse(String text) {
    String start = text.stripLeading();
    if (!start.startsWith("{") && !start.startsWith("[")) {
      return Optional.empty();
    }
    try {
      return Optional.of(JSON.readTree(text));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** A copy of the tree with keys mapped, and each value mapped from its name and text. */
  public static JsonNode map(
      JsonNode tree, UnaryOperator<String> keys, BinaryOperator<String> values) {
    return new JsonStrings(keys, values).copy("", tree);
  }

  private JsonNode copy(String name, JsonNode node) {
    if (node.isArray()) {
      ArrayNode copy = JSON.createArrayNode();
      node.forEach(item -> copy.add(copy(name, item)));
      return copy;
    }
    if (node.isObject()) {
      ObjectNode copy = JSON.createObjectNode();
      // In {"name": "password", "value": "x"} and {"token": {"value": "x"}}, "value" says nothing.
      String label = node.path("name").asText(node.path("key").asText(node.path("k").asText(name)));
      JsonNodes.forEachProperty(
          node,
          (key, child) -> {
            boolean labelled = VALUE_KEYS.contains(key);
            copy.set(keys.apply(key), copy(labelled ? label : key, child));
          });
      return copy;
    }
    if (!node.isTextual() && !node.isIntegralNumber()) {
      return node;
    }
    String mapped = values.apply(name, node.asText());
    return mapped.equals(node.asText()) ? node : TextNode.valueOf(mapped);
  }
}
