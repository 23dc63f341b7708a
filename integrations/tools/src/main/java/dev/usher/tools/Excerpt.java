package dev.usher.tools;

/** Cuts text to a size, and says so. Redact first: half a secret would not be recognised. */
final class Excerpt {
  private Excerpt() {}

  static String start(String text, int size) {
    if (text.length() <= size) {
      return text;
    }
    return text.substring(0, boundary(text, size))
        + " [truncated from "
        + text.length()
        + " characters]";
  }

  /** One page of a snapshot, ending at a line's end where it can. */
  static String page(String text, int offset, int size) {
    if (offset > text.length()) {
      throw ToolCall.invalid("The text has " + text.length() + " characters. Lower \"offset\".");
    }
    int start = boundary(text, offset);
    if (text.length() - start <= size) {
      return text.substring(start);
    }
    int lineEnd = text.lastIndexOf('\n', start + size - 1) + 1;
    int end = lineEnd > start + size / 2 ? lineEnd : boundary(text, start + size);
    return text.substring(start, end).stripTrailing()
        + "\n[truncated at %d of %d characters: call again with offset=%d, or with a selector]"
            .formatted(end, text.length(), end);
  }

  /** Half of an emoji is not valid in JSON for a model's API. */
  private static int boundary(String text, int at) {
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }
}
