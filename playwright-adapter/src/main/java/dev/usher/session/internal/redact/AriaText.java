package dev.usher.session.internal.redact;

import dev.usher.secret.internal.Redactor;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks what fields hold in an aria snapshot, which prints a password like any other value. */
public final class AriaText {
  /** The roles that an {@code input} or {@code textarea} has. */
  static final String FIELD_ROLES = "textbox|searchbox|spinbutton|combobox";

  // A key is quoted when it has ": " in it, so the first colon outside quotes ends it.
  private static final Pattern LINE =
      Pattern.compile("( *+)- ('(?:[^']++|'')*+'|(?:[^:]++|:(?! |$))*+)(?:: ?(.*+))?", Pattern.DOTALL);
  private static final Pattern FIELD = Pattern.compile("'?(?:" + FIELD_ROLES + ")\\b");
  private static final Pattern REF = Pattern.compile("\\[ref=(\\w+)](?: \\[[\\w=,.-]+])*'?$");

  /** A field that holds something. Its {@code ref} is empty if the snapshot gave it none. */
  public static final class Field {
    private final String key;
    private final String value;

    private Field(String key, String value) {
      this.key = key;
      this.value = value;
    }

    /** The reference that finds the field's element. */
    public String ref() {
      Matcher ref = REF.matcher(key);
      return ref.find() ? ref.group(1) : "";
    }

    /** The value, with white space collapsed. */
    public String value() {
      boolean quoted = value.length() > 1 && value.startsWith("\"");
      return quoted ? value.substring(1, value.length() - 1).replaceAll("\\\\(.)", "$1") : value;
    }
  }

  private AriaText() {}

  /** The snapshot, with the value of each field that the test picks replaced by the mask. */
  public static String mask(String snapshot, Predicate<Field> secret) {
    StringJoiner out = new StringJoiner("\n");
    String field = "";
    int fieldIndent = 0;
    for (String line : snapshot.split("\n", -1)) {
      Matcher parts = LINE.matcher(line);
      if (!parts.matches()) {
        out.add(line);
        continue;
      }
      String key = parts.group(2);
      boolean opens = FIELD.matcher(key).lookingAt();
      if (opens || parts.end(1) <= fieldIndent) {
        field = opens ? key : "";
        fieldIndent = parts.end(1);
      }
      // A field with a placeholder has its value on a line below.
      String value = !field.isEmpty() && (opens || key.equals("text")) ? parts.group(3) : null;
      boolean masked = value != null && !value.isEmpty() && secret.test(new Field(field, value));
      out.add(masked ? line.substring(0, parts.start(3)) + Redactor.MASK : line);
    }
    return out.toString();
  }
}
