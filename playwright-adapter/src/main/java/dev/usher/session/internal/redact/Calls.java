package dev.usher.session.internal.redact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.secret.internal.Redactor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks what a call typed, read from a field or stored, in its parameters, log and result. */
final class Calls {
  private static final Set<String> TYPING =
      Set.of("fill", "type", "keyboardType", "keyboardInsertText", "inputValue");
  private static final Set<String> PRESSING =
      Set.of("press", "keyboardPress", "keyboardDown", "keyboardUp");
  private static final Set<String> TEXT_NAMES = Set.of("", "value", "text", "string", "received");
  private static final Pattern CHARACTER_KEY =
      Pattern.compile("(?:Shift\\+)?(?:.|Key.|Digit.|Numpad\\d)");
  private static final Pattern QUOTING_LOG =
      Pattern.compile(
          "(?s)( *(?:\\w+\\.)?(fill|type|press)\\(\"| *unexpected value \")(.*)(\"\\)?)");

  private final FieldValues fields;
  private final Map<String, String> methods = new HashMap<>();

  Calls(FieldValues fields) {
    this.fields = fields;
  }

  void before(ObjectNode event) {
    String method = event.path("method").asText();
    if (event.path("params").path("expression").asText().equals("to.have.value")) {
      method = "inputValue";
    }
    methods.put(event.path("callId").asText(), method);
    if (event.get("params") instanceof ObjectNode params) {
      if (method.equals("addInitScript")) {
        // Seeding storage is what these scripts are for, in any encoding their author likes.
        params.put("source", Redactor.MASK);
      } else if (PRESSING.contains(method)) {
        params.put("key", key(params.path("key").asText()));
      } else if (params.has("promptText")) {
        params.put("promptText", Redactor.MASK);
      }
    }
    maskData(event, "params", method);
  }

  void after(ObjectNode event) {
    String method = methods.getOrDefault(event.path("callId").asText(), "");
    maskData(event, "result", method);
    maskData(event, "error", method);
  }

  /** A line of a call's log. */
  String log(ObjectNode event, Redactor redactor) {
    String message = event.path("message").asText();
    Matcher quoted = QUOTING_LOG.matcher(message);
    boolean readsField = "inputValue".equals(methods.get(event.path("callId").asText()));
    if (!quoted.matches() || (quoted.group(2) == null && !readsField)) {
      return redactor.text(message);
    }
    String value = quoted.group(3);
    String shown = "press".equals(quoted.group(2)) ? key(value) : fields.shown(value);
    return quoted.group(1) + shown + quoted.group(4);
  }

  private void maskData(ObjectNode event, String part, String method) {
    JsonNode data = event.get(part);
    if (data == null) {
      return;
    }
    if (method.startsWith("webStorage")) {
      StoredValues.maskValues(data);
    }
    boolean typing = TYPING.contains(method);
    event.set(
        part,
        JsonStrings.map(
            data,
            UnaryOperator.identity(),
            (name, value) ->
                typing && TEXT_NAMES.contains(name) ? fields.shown(value) : other(value)));
  }

  private String other(String value) {
    return fields.isSecret(value) && value.length() > 1
        ? Redactor.MASK
        : AriaText.mask(value, field -> !fields.isOrdinary(field.value().reveal()));
  }

  /** A run of single keys can spell a password. Enter, Tab and shortcuts cannot. */
  private static String key(String key) {
    return CHARACTER_KEY.matcher(key).matches() ? Redactor.MASK : key;
  }
}
