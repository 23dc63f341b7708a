package dev.usher.session.internal.redact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.JsonNodes;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.internal.StateSecrets;
import java.util.List;

/**
 * Cookies, storage and credentials, wherever an event has them: in a context's options, a call, its
 * result or a request. Their names stay, and all their values go.
 */
final class StoredValues {
  private static final List<String> LISTS = List.of("cookies", "localStorage", "sessionStorage");
  private static final List<String> DROPPED = List.of("indexedDB", "clientCertificates");

  private StoredValues() {}

  static void study(JsonNode node, Redactor redactor) {
    for (String list : LISTS) {
      for (JsonNode item : node.path(list)) {
        Secret value = Secret.of(item.path("value").asText());
        StateSecrets.add(redactor, item.path("name").asText(), value);
      }
    }
    redactor.add(Secret.of(node.path("password").asText()));
    JsonNodes.values(node)
        .filter(JsonNode::isContainerNode)
        .forEach(child -> study(child, redactor));
  }

  static void mask(JsonNode node) {
    if (node instanceof ObjectNode object) {
      LISTS.forEach(list -> maskValues(object.path(list)));
      DROPPED.stream().filter(object::has).forEach(name -> object.put(name, Redactor.MASK));
    }
    node.forEach(StoredValues::mask);
  }

  /** Masks every {@code value} in this tree. */
  static void maskValues(JsonNode node) {
    for (JsonNode holder : node.findParents("value")) {
      ((ObjectNode) holder).put("value", Redactor.MASK);
    }
  }
}
