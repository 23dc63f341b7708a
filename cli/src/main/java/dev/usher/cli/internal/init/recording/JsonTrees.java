package dev.usher.cli.internal.init.recording;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Walks the JSON that an app sends and stores. */
public final class JsonTrees {
  public static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private JsonTrees() {}

  public static ObjectNode object() {
    return JSON.createObjectNode();
  }

  /** The object or array that a text is, if it is one. */
  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(JSON.readTree(text)).filter(JsonNode::isContainerNode);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** Every node by its pointer, each parent before its children. */
  public static Map<String, JsonNode> nodes(JsonNode tree) {
    Map<String, JsonNode> nodes = new LinkedHashMap<>();
    collect(JsonPointer.empty(), tree, nodes);
    return nodes;
  }

  /** A copy in which each scalar is what {@code change} makes of it and of its key. */
  public static JsonNode mapScalars(
      String key, JsonNode tree, BiFunction<String, JsonNode, JsonNode> change) {
    if (tree.isObject()) {
      ObjectNode copy = object();
      tree.forEachEntry((name, child) -> copy.set(name, mapScalars(name, child, change)));
      return copy;
    }
    if (tree.isArray()) {
      ArrayNode copy = JSON.createArrayNode();
      tree.forEach(child -> copy.add(mapScalars(key, child, change)));
      return copy;
    }
    return change.apply(key, tree);
  }

  private static void collect(JsonPointer at, JsonNode node, Map<String, JsonNode> nodes) {
    nodes.put(at.toString(), node);
    node.forEachEntry((name, child) -> collect(at.appendProperty(name), child, nodes));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(at.appendIndex(i), node.get(i), nodes);
    }
  }
}
