package dev.usher.imap.internal;

import dev.usher.token.internal.mail.ReceivedMail;
import jakarta.mail.FolderClosedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes the parts of a message that a person would read. Attachments are not opened. */
final class MimeMail {
  private static final Logger LOG = LoggerFactory.getLogger(MimeMail.class);
  private static final int DEEPEST = 8;
  private static final List<String> RECIPIENTS =
      List.of("To", "Cc", "Delivered-To", "X-Original-To");

  private final StringBuilder text = new StringBuilder();
  private final StringBuilder html = new StringBuilder();

  private MimeMail() {}

  /**
   * Nothing if it is malformed or names no recipient: anyone can send one, so it must not fail a
   * login.
   */
  static Optional<ReceivedMail> read(String id, MimeMessage remote) throws FolderClosedException {
    try {
      if (remote.getSize() > ReceivedMail.MOST_BYTES) {
        return Optional.of(ReceivedMail.oversized(id));
      }
      // A copy is parsed here, and so does not depend on the server's idea of its structure.
      MimeMessage message = new MimeMessage(remote);
      MimeMail parts = new MimeMail();
      parts.add(message, 0);
      List<String> recipients = new ArrayList<>();
      for (String header : RECIPIENTS) {
        recipients.addAll(addresses(message, header));
      }
      String sender = addresses(message, "From").stream().findFirst().orElse("");
      String subject = Objects.requireNonNullElse(message.getSubject(), "");
      return Optional.of(
              new ReceivedMail(
                  id, sender, recipients, subject, parts.text.toString(), parts.html.toString()))
          .filter(unused -> !recipients.isEmpty());
    } catch (FolderClosedException e) {
      throw e;
    } catch (MessagingException | IOException e) {
      LOG.debug("A message could not be decoded: {}", e.getClass().getSimpleName());
      return Optional.empty();
    }
  }

  private static List<String> addresses(MimeMessage message, String header)
      throws MessagingException {
    String value = Objects.requireNonNullElse(message.getHeader(header, ","), "");
    return Stream.of(InternetAddress.parseHeader(value, false))
        .map(InternetAddress::getAddress)
        .toList();
  }

  private void add(Part part, int depth) throws MessagingException, IOException {
    if (depth > DEEPEST || Part.ATTACHMENT.equalsIgnoreCase(part.getDisposition())) {
      return;
    }
    if (part.isMimeType("multipart/*") && part.getContent() instanceof Multipart parts) {
      for (int i = 0; i < parts.getCount(); i++) {
        add(parts.getBodyPart(i), depth + 1);
      }
    } else if (part.isMimeType("text/html")) {
      html.append(part.getContent());
    } else if (part.isMimeType("text/plain")) {
      text.append(part.getContent()).append('\n');
    }
  }
}
