package dev.usher.token.internal.mail;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A mailbox's settings. An empty text is one that was not set. */
public record MailboxSpec(
    MailServer server,
    String address,
    String sender,
    String subject,
    @Nullable Pattern pattern,
    Duration timeout) {

  boolean isFromSender(ReceivedMail mail) {
    String from = mail.sender().toLowerCase(Locale.ROOT);
    String wanted = sender.toLowerCase(Locale.ROOT);
    return wanted.isEmpty()
        || (wanted.startsWith("@") ? from.endsWith(wanted) : from.equals(wanted));
  }

  boolean hasSubject(ReceivedMail mail) {
    return mail.subject().toLowerCase(Locale.ROOT).contains(subject.toLowerCase(Locale.ROOT));
  }
}
