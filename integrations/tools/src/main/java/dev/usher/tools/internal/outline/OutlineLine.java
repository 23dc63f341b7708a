package dev.usher.tools.internal.outline;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of an outline.
 *
 * @param shown what the model reads, with refs, and with long text cut
 * @param words all that the line says, uncut, with no roles or refs
 * @param anchor the ref of its element, or of the nearest one around it
 * @param depth how many regions it is in
 */
record OutlineLine(String shown, String words, String anchor, Kind kind, Zone zone, int depth) {
  private static final Pattern REF = Pattern.compile(" \\[ref=(\\w+)]");

  enum Kind {
    /** The start of a dialog, menu, landmark or group. */
    REGION,
    HEADING,
    /** It has a control that holds a value. */
    FIELD,
    /** It has something else to press. */
    BUTTON,
    /** It has links, and no other control. */
    LINK,
    TEXT
  }

  /** The part of the page that a line is in, the most pressing first. */
  enum Zone {
    OVERLAY,
    CONTENT,
    NAVIGATION,
    FOOTER
  }

  boolean takesInput() {
    return kind == Kind.FIELD || kind == Kind.BUTTON;
  }

  /** The same on any page that has this line. */
  String withoutRefs() {
    return REF.matcher(shown).replaceAll("");
  }

  /** The first ref that it shows, or empty. */
  String ref() {
    Matcher ref = REF.matcher(shown);
    return ref.find() ? ref.group(1) : "";
  }

  String indented() {
    return " ".repeat(depth) + shown;
  }

  /** Cuts at a space where it can, so that neither a ref nor an emoji is halved. */
  static String cut(String text, int size) {
    if (text.length() <= size) {
      return text;
    }
    int space = text.lastIndexOf(' ', size);
    int end = space > size - 20 ? space : size;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
  }
}
