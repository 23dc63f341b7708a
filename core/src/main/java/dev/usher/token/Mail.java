package dev.usher.token;

import dev.usher.token.internal.mail.ReceivedMail;
import java.util.List;

/**
 * A message from a {@link MailSource}: a mail, or an SMS. Immutable: each setter returns a changed
 * copy. {@link #toString()} shows none of it.
 */
public final class Mail {
  final ReceivedMail content;

  private Mail(ReceivedMail content) {
    this.content = content;
  }

  /**
   * A message with this text, which may be empty if it has only HTML.
   *
   * @param id tells it from every other message of its source, and is the same at each reading
   */
  public static Mail of(String id, String text) {
    return new Mail(new ReceivedMail(id, "", List.of(), "", text, ""));
  }

  /** Sets its HTML part. */
  public Mail html(String html) {
    return with(content.sender(), content.subject(), html);
  }

  /** Sets the sender's address or number. */
  public Mail from(String sender) {
    return with(sender, content.subject(), content.html());
  }

  /** Sets its subject. */
  public Mail subject(String subject) {
    return with(content.sender(), subject, content.html());
  }

  private Mail with(String sender, String subject, String html) {
    return new Mail(
        new ReceivedMail(content.id(), sender, List.of(), subject, content.text(), html));
  }

  @Override
  public String toString() {
    return "Mail";
  }
}
