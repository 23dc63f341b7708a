package dev.usher.session.internal.redact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.usher.internal.JsonNodes;
import dev.usher.secret.internal.Redactor;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The events of one trace. Each is studied before any is redacted, because a secret may show by its
 * place only after it has appeared somewhere else.
 */
final class TraceEvents {
  /** What the viewer joins events by. All else is redacted, so a new kind of event is too. */
  private static final Set<String> STRUCTURAL =
      Set.of("type", "class", "method", "callId", "parentId", "pageId", "frameId", "phase");

  /** Each is a hash of a body, against which a short secret in it could be guessed. */
  private static final String DIGEST_HEADERS =
      "(?i)etag|if-(?:none-)?match|content-md5|(?:content-|repr-)?digest|x-amz-content-sha256";

  private static final List<String> FILE_KEYS = List.of("_file", "file", "_sha1", "sha1");

  private final Redactor redactor;
  private final PageSnapshots snapshots;
  private final Calls calls;

  TraceEvents(Redactor redactor) {
    FieldValues fields = new FieldValues(redactor);
    this.redactor = redactor;
    snapshots = new PageSnapshots(redactor, fields);
    calls = new Calls(fields);
  }

  void study(ObjectNode event) {
    if (event.path("type").asText().equals("frame-snapshot")) {
      snapshots.study(event.path("snapshot").path("html"));
    } else {
      StoredValues.study(event, redactor);
      redactor.learn(event);
    }
  }

  /**
   * Redacts an event in place.
   *
   * @param renamed the new name of each file whose content changed
   */
  void redact(ObjectNode event, Map<String, String> renamed) {
    FILE_KEYS.forEach(key -> rename(event, key, renamed));
    switch (event.path("type").asText()) {
      case "frame-snapshot" -> {
        ObjectNode snapshot = event.withObject("/snapshot");
        snapshots.redactDom(snapshot.path("html"));
        redactExcept(snapshot, "html");
        return;
      }
      case "log" -> {
        event.put("message", calls.log(event, redactor));
        return;
      }
      case "before" -> calls.before(event);
      case "after" -> calls.after(event);
      default -> maskDigests(event);
    }
    StoredValues.mask(event);
    snapshots.redactAria(event);
    redactExcept(event, "");
  }

  JsonNode redactAria(JsonNode snapshot) {
    snapshots.redactAria(snapshot);
    return redactor.json(snapshot);
  }

  private void redactExcept(ObjectNode event, String done) {
    for (Map.Entry<String, JsonNode> field : event.properties()) {
      String name = field.getKey();
      JsonNode value = field.getValue();
      if (name.equals(done) || STRUCTURAL.contains(name) || value.isNumber()) {
        continue;
      }
      field.setValue(
          value.isTextual()
              ? TextNode.valueOf(redactor.header(name, value.asText()))
              : redactor.json(value));
    }
  }

  private static void maskDigests(ObjectNode event) {
    for (JsonNode headers : event.findValues("headers")) {
      JsonNodes.values(headers)
          .filter(header -> header.path("name").asText().matches(DIGEST_HEADERS))
          .forEach(StoredValues::maskValues);
    }
  }

  /** Older traces name a file without its folder. */
  private static void rename(ObjectNode event, String key, Map<String, String> renamed) {
    for (JsonNode holder : event.findParents(key)) {
      String path = holder.get(key).asText();
      String name = path.substring(path.lastIndexOf('/') + 1);
      if (renamed.containsKey(name)) {
        ((ObjectNode) holder).put(key, path.replace(name, renamed.get(name)));
      }
    }
  }
}
