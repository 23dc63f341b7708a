package dev.usher.share.internal.mail;

import dev.usher.ErrorCode;
import dev.usher.UsherException;

/** The limits on text that crosses a pairing, to be shown on the other side. */
public final class TextLimits {
  public static final int MAX_SENTENCE = 500;
  private static final int MAX_NAME = 60;

  private TextLimits() {}

  public static String name(String what, String text) {
    String name = text.strip();
    if (name.isEmpty() || name.length() > MAX_NAME || !name.equals(sentence(name))) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT, what + " must be one line of 1 to 60 characters.");
    }
    return name;
  }

  /** One line that is safe to print in a terminal, cut short if need be. */
  public static String sentence(String text) {
    String start = text.length() > MAX_SENTENCE ? text.substring(0, MAX_SENTENCE - 1) + "…" : text;
    return start.replaceAll("[\\p{Cc}\\p{Cs}]", " ");
  }
}
