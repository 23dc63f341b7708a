package dev.usher.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What a {@link JsonNode} can do by itself only since Jackson 2.19, which is above our floor. */
public final class JsonNodes {
  private JsonNodes() {}

  /** An array's items or an object's values. Any other node has none. */
  public static Stream<JsonNode> values(JsonNode node) {
    return StreamSupport.stream(node.spliterator(), false);
  }

  public static void forEachProperty(JsonNode node, BiConsumer<String, JsonNode> action) {
    node.properties().forEach(each -> action.accept(each.getKey(), each.getValue()));
  }
}
