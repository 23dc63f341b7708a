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
    AriaText text = new AriaText(snapshot);
    for (int line = 0; line < text.lines.length; line++) {
      text.visit(line, secret);
    }
    return String.join("\n", text.lines);
  }

  private void visit(int line, Predicate<Field> secret) {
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
    parents.push(new Parent(line, parts.end(1), key));

    String value = unquote(Objects.requireNonNullElse(parts.group(3), ""));
    if (value.isEmpty() || !FIELD.matcher(owner).lookingAt()) {
      return;
    }
    Matcher ref = REF.matcher(owner);
    if (secret.test(new Field(ref.find() ? ref.group(1) : "", name(owner), Secret.of(value)))) {
      lines[line] = lines[line].substring(0, parts.start(3)) + Redactor.MASK;
      // A row or a cell is named by all that is in it, field values included.
      parents.stream().filter(parent -> name(parent.key()).contains(value)).forEach(this::maskName);
    }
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
