package dev.usher.handoff.internal.notify;

import dev.usher.handoff.Invitation;
import java.util.regex.Pattern;

/** The text that every notifier shares. */
final class Wording {
  /** Control characters but the line feed, and the marks that reverse text's direction. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n]]");

  private Wording() {}

  static String headline(Invitation invitation) {
    return "Your agent needs you" + invitation.site().map(site -> " on " + site).orElse("") + ".";
  }

  static String brief(Invitation invitation) {
    return UNPRINTABLE.matcher(invitation.instructions()).replaceAll(" ");
  }

  /** Cuts text to a number of UTF-16 units, never within a character. */
  static String shorten(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int end = Math.max(1, limit - 1);
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
  }
}
