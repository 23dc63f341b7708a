package dev.usher.token.internal.flow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.internal.Digests;
import dev.usher.internal.QuietJson;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A fingerprint of who a verify answer says is logged in. Equal fingerprints mean the same user.
 *
 * @param exact whether a different fingerprint means another user, and not perhaps another page
 */
public record Identity(String digest, boolean exact) {
  private static final Pattern NAME_FIELD =
      Pattern.compile("(?i)sub|login|user|(preferred_)?user_?name|e?mail");
  private static final Pattern ID_FIELD = Pattern.compile("(?i)(user|account)_?id|uid|name");
  private static final Pattern WRAPPER =
      Pattern.compile("(?i)data|result|(current_?)?user|account|profile|me|viewer");
  private static final int CONTEXT = 24;

  /** What the adapter's {@code identity} found. */
  static Identity stated(String who) {
    return new Identity(Digests.of("stated", who), true);
  }

  /** What an answer shows unaided: the fields that name a user, or else where the name stands. */
  static Optional<Identity> shownBy(String body, String username) {
    Optional<JsonNode> json = QuietJson.parse(body).filter(JsonNode::isObject);
    Set<String> marks = new TreeSet<>();
    json.ifPresent(tree -> addFields(tree, "", username, marks));
    boolean exact = !marks.isEmpty();
    if (!exact) {
      addPlaces(body, username, marks);
    }
    return marks.isEmpty()
        ? Optional.empty()
        : Optional.of(new Identity(Digests.of(List.copyOf(marks)), exact));
  }

  private static void addFields(JsonNode object, String path, String username, Set<String> marks) {
    object
        .properties()
        .forEach(
            field -> {
              String name = field.getKey();
              JsonNode value = field.getValue();
              if (value.isObject() && WRAPPER.matcher(name).matches()) {
                addFields(value, path + "/" + name, username, marks);
              } else if ((value.isTextual() || value.isNumber())
                  && namesUser(path, name, value, username)) {
                marks.add(path + "/" + name + "=" + value.asText());
              }
            });
  }

  /** A bare {@code id} may be the session's, and a role may be called as the user is. */
  private static boolean namesUser(String path, String name, JsonNode value, String username) {
    return NAME_FIELD.matcher(name).matches()
        || ID_FIELD.matcher(name).matches()
        || (name.equals("id") && (value.isNumber() || path.endsWith("user")))
        || (value.asText().equalsIgnoreCase(username)
            && !name.matches("(?i).*(role|group|type).*"));
  }

  /** A banner such as "admin, acting as Bob" adds a place, and so changes the fingerprint. */
  private static void addPlaces(String body, String username, Set<String> marks) {
    String word = "(?iU)(?<!\\w)" + Pattern.quote(username) + "(?!\\w)";
    Matcher name = Pattern.compile(word).matcher(body);
    while (name.find()) {
      String before = body.substring(Math.max(0, name.start() - CONTEXT), name.start());
      marks.add(before.replaceAll("^\\w+|\\w*\\d\\w*", ""));
    }
  }
}
