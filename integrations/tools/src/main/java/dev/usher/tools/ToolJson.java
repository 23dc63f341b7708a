package dev.usher.tools;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Starts the JSON of schemas and results. */
final class ToolJson {
  private ToolJson() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
