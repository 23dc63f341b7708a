package dev.usher.session.internal.redact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.usher.internal.JsonNodes;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The DOM and aria snapshots in a trace. A DOM node is text, {@code [tag, attributes,
 * ...children]}, or a reference by position into an earlier snapshot, so no node may be added or
 * removed.
 */
final class PageSnapshots {
  private static final String LIVE_VALUE = "__playwright_value_";
  private static final List<String> VALUE_ATTRIBUTES = List.of(LIVE_VALUE, "value", "content");
  private static final Set<String> VALUE_TAGS = Set.of("INPUT", "TEXTAREA", "META");

  private final Redactor redactor;
  private final FieldValues fields;

  PageSnapshots(Redactor redactor, FieldValues fields) {
    this.redactor = redactor;
    this.fields = fields;
  }

  void study(JsonNode node) {
    if (VALUE_TAGS.contains(node.path(0).asText())) {
      boolean secret = isSecretField(node);
      VALUE_ATTRIBUTES.forEach(name -> fields.saw(node.path(1).path(name).asText(), secret));
    }
    JsonNodes.values(node).filter(JsonNode::isArray).forEach(this::study);
  }

  void redactDom(JsonNode node) {
    if (!(node instanceof ArrayNode element) || !element.path(0).isTextual()) {
      return;
    }
    boolean holdsValue = VALUE_TAGS.contains(element.get(0).asText());
    for (int i = 1; i < element.size(); i++) {
      JsonNode child = element.get(i);
      if (child instanceof ObjectNode attributes) {
        redactAttributes(attributes, holdsValue);
      } else if (child.isTextual()) {
        boolean secret = holdsValue && isSecretField(element);
        element.set(i, secret ? Redactor.MASK : redactor.known(child.asText()));
      } else {
        redactDom(child);
      }
    }
  }

  private void redactAttributes(ObjectNode attributes, boolean holdsValue) {
    for (Map.Entry<String, JsonNode> attribute : attributes.properties()) {
      String name = attribute.getKey();
      String value = attribute.getValue().asText();
      boolean secret = holdsValue && VALUE_ATTRIBUTES.contains(name) && fields.isSecret(value);
      String clean = secret ? Redactor.MASK : redactor.header(name, value);
      if (!clean.equals(value)) {
        attribute.setValue(TextNode.valueOf(clean));
      }
    }
  }

  /**
   * Masks field values in the JSON form of an aria snapshot, wherever in this tree it is.
   *
   * @return the values that were masked
   */
  List<String> redactAria(JsonNode node) {
    List<String> masked = new ArrayList<>();
    node.forEach(child -> masked.addAll(redactAria(child)));
    if (node instanceof ObjectNode element && element.has("role")) {
      String text = element.path("text").asText();
      boolean isField = element.get("role").asText().matches(AriaText.FIELD_ROLES);
      if (isField && !text.isEmpty() && !fields.isOrdinary(text)) {
        masked.add(text);
        element.put("text", Redactor.MASK);
      }
      // A row or a cell is named by all that is in it, field values included.
      if (masked.stream().anyMatch(element.path("name").asText()::contains)) {
        element.put("name", Redactor.MASK);
      }
    }
    return masked;
  }

  private static boolean isSecretField(JsonNode element) {
    Map<String, String> attributes = new HashMap<>();
    JsonNodes.forEachProperty(
        element.path(1), (name, value) -> attributes.put(name, value.asText()));
    return SecretNames.isSecretField(attributes);
  }
}
