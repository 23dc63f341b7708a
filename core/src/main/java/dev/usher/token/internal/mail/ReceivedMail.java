package dev.usher.token.internal.mail;

import java.util.List;

/**
 * One decoded message. Nothing in it is trusted.
 *
 * @param recipients empty if the source vouches that it is for the account
 */
public record ReceivedMail(
    String id, String sender, List<String> recipients, String subject, String text, String html) {
  /** A login's mail is far smaller, even with its logo attached. */
  public static final int MOST_BYTES = 1 << 20;

  private static final String OVERSIZED = "\0";

  /** Stands for a message that was too large to fetch. */
  public static ReceivedMail oversized(String id) {
    return new ReceivedMail(id, "", List.of(), "", OVERSIZED, "");
  }

  boolean isOversized() {
    return text.equals(OVERSIZED)
        || (long) subject.length() + text.length() + html.length() > MOST_BYTES;
  }

  @Override
  public String toString() {
    return "ReceivedMail";
  }
}
