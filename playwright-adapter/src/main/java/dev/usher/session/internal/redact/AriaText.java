package dev.usher.session.internal.redact;

import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks what fields hold in an aria snapshot, which prints a password like any other value. */
public final class AriaText {
  /** The roles that an {@code input} or {@code textarea} has. */
  static final String FIELD_ROLES = "textbox|searchbox|spinbutton|combobox";

  // A key is quoted when it has ": " in it, so the first colon outside quotes ends it.
  private static final Pattern LINE =
      Pattern.compile(
          "( *+)- ('(?:[^']++|'')*+'|(?:[^:]++|:(?! |$))*+)(?:: ?(.*+))?", Pattern.DOTALL);
  private static final Pattern FIELD = Pattern.compile("'?(?:" + FIELD_ROLES + ")\\b");
  private static final Pattern REF = Pattern.compile("\\[ref=(\\w+)](?: \\[[\\w=,.-]+])*'?$");
  private static final Pattern NAME = Pattern.compile(" (\"(?:[^\"\\\\]++|\\\\.)*+\")");
  private static final Pattern SELECT = Pattern.compile("'?combobox\\b");
  private static final Pattern CHOSEN = Pattern.compile(" \\[selected](?=(?: \\[[\\w=,.-]+])*'?$)");

  /**
   * A field that holds something.
   *
   * @param ref what finds its element, or empty if the snapshot gave it no reference
   * @param name its accessible name, usually its label
   * @param value what it holds, with white space collapsed
   */
  public record Field(String ref, String name, Secret value) {}

  /** A line that later lines are nested in. */
  private record Parent(int line, int indent, String key) {}

  private final String[] lines;
  private final Deque<Parent> parents = new ArrayDeque<>();

  private AriaText(String snapshot) {
    lines = snapshot.split("\n", -1);
  }

  /** The snapshot, with the value of each field that the test picks replaced by the mask. */
  public static String mask(String snapshot, Predicate<Field> secret) {
    return mask(snapshot, secret, select -> false);
  }

  /**
   * Also hides which option is chosen in each select that the second test picks. The options stay,
   * so that one can still be chosen.
   */
  static String mask(String snapshot, Predicate<Field> secret, Predicate<Field> secretChoice) {
    AriaText text = new AriaText(snapshot);
    for (int line = 0; line < text.lines.length; line++) {
      text.visit(line, secret, secretChoice);
    }
    return String.join("\n", text.lines);
  }

  private void visit(int line, Predicate<Field> secret, Predicate<Field> secretChoice) {
    Matcher parts = LINE.matcher(lines[line]);
    if (!parts.matches()) {
      return;
    }
    while (!parents.isEmpty() && parents.peek().indent() >= parts.end(1)) {
      parents.pop();
    }
    // A field with a placeholder has its value on a line below.
    String key = parts.group(2);
    String owner = key.equals("text") && !parents.isEmpty() ? parents.peek().key() : key;
    Matcher chosen = CHOSEN.matcher(key);
    if (chosen.find() && !name(key).isEmpty() && isSecretChoice(name(key), secretChoice)) {
      lines[line] =
          parts.group(1) + "- " + chosen.replaceFirst("") + lines[line].substring(parts.end(2));
      maskNamesWith(name(key));
      return;
    }
    parents.push(new Parent(line, parts.end(1), key));

    String value = unquote(Objects.requireNonNullElse(parts.group(3), ""));
    if (value.isEmpty() || !FIELD.matcher(owner).lookingAt()) {
      return;
    }
    if (secret.test(field(owner, value))) {
      lines[line] = lines[line].substring(0, parts.start(3)) + Redactor.MASK;
      maskNamesWith(value);
    }
  }

  private boolean isSecretChoice(String option, Predicate<Field> secretChoice) {
    return parents.stream()
        .filter(parent -> SELECT.matcher(parent.key()).lookingAt())
        .findFirst()
        .filter(select -> secretChoice.test(field(select.key(), option)))
        .isPresent();
  }

  private static Field field(String key, String value) {
    Matcher ref = REF.matcher(key);
    return new Field(ref.find() ? ref.group(1) : "", name(key), Secret.of(value));
  }

  /** A row or a cell is named by all that is in it, field values included. */
  private void maskNamesWith(String value) {
    parents.stream().filter(parent -> name(parent.key()).contains(value)).forEach(this::maskName);
  }

  private void maskName(Parent parent) {
    lines[parent.line()] =
        NAME.matcher(lines[parent.line()]).replaceFirst(" \"" + Redactor.MASK + "\"");
  }

  private static String name(String key) {
    Matcher name = NAME.matcher(key.startsWith("'") ? key.replace("''", "'") : key);
    return name.find() ? unquote(name.group(1)) : "";
  }

  private static String unquote(String text) {
    boolean quoted = text.length() > 1 && text.startsWith("\"");
    return quoted ? text.substring(1, text.length() - 1).replaceAll("\\\\(.)", "$1") : text;
  }
}
