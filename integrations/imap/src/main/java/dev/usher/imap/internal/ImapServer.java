package dev.usher.imap.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.token.CredentialSource;
import dev.usher.token.internal.mail.MailServer;
import dev.usher.token.internal.mail.MailServer.Arrivals;
import dev.usher.token.internal.mail.ReceivedMail;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Folder;
import jakarta.mail.FolderNotFoundException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Store;
import jakarta.mail.UIDFolder;
import jakarta.mail.internet.MimeMessage;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import okhttp3.HttpUrl;
import org.eclipse.angus.mail.imap.IMAPFolder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One IMAP folder. It is opened read-only, so nothing is deleted, moved or marked as read. */
final class ImapServer implements MailServer {
  private static final Logger LOG = LoggerFactory.getLogger(ImapServer.class);
  private static final String TIMEOUT_MILLIS = "20000";

  private final boolean startsInTls;
  private final HttpUrl place;
  private final int port;
  private final String username;
  private final CredentialSource password;

  ImapServer(String url, String username, CredentialSource password) {
    startsInTls = url.startsWith("imaps://");
    HttpUrl parsed =
        url.matches("imaps?://.+") ? HttpUrl.parse(url.replaceFirst("imaps?", "http")) : null;
    if (parsed == null || !parsed.username().isEmpty() || !parsed.password().isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "An IMAP URL is imaps://host[:port][/folder], or the same with imap://. Give the username and password beside it.");
    }
    place = parsed;
    port = parsed.port() != 80 ? parsed.port() : startsInTls ? 993 : 143;
    this.username = username;
    this.password = password;
  }

  private String folderName() {
    String path = String.join("/", place.pathSegments()).replaceFirst("/$", "");
    return path.isEmpty() ? "INBOX" : path;
  }

  private Properties settings(Reader reader) {
    Properties settings = new Properties();
    for (String limit : List.of("connectiontimeout", "timeout")) {
      settings.put("mail.imap." + limit, TIMEOUT_MILLIS);
    }
    if (startsInTls || !Origin.of(place.toString()).isSecure()) {
      settings.put(startsInTls ? "mail.imap.ssl.enable" : "mail.imap.starttls.required", "true");
      settings.put("mail.imap.ssl.socketFactory", reader.trust().get().sockets());
      settings.put("mail.imap.ssl.checkserveridentity", "true");
      settings.put("mail.imap.socketFactory.fallback", "false");
    }
    settings.put("mail.imap.peek", "true");
    settings.put("mail.imap.fetchsize", String.valueOf(ReceivedMail.MOST_BYTES));
    return settings;
  }

  @Override
  public Arrivals watch(Reader reader) {
    String secret = reader.password(password).reveal();
    Store store = null;
    try {
      store = Session.getInstance(settings(reader)).getStore("imap");
      store.connect(place.host(), port, username, secret);
      IMAPFolder folder = (IMAPFolder) store.getFolder(folderName());
      folder.open(Folder.READ_ONLY);
      return new NewUids(folder);
    } catch (MessagingException e) {
      disconnect(store);
      throw unreadable(e);
    }
  }

  private static void disconnect(@Nullable Store store) {
    try {
      if (store != null) {
        store.close();
      }
    } catch (MessagingException e) {
      LOG.debug("An IMAP connection did not close cleanly: {}", e.getClass().getSimpleName());
    }
  }

  private UsherException unreadable(MessagingException failure) {
    String why;
    if (failure instanceof AuthenticationFailedException) {
      why = "it refused the username or password. Many providers want an app password here.";
    } else if (failure instanceof FolderNotFoundException) {
      why = "there is no such folder.";
    } else if (Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(SSLException.class::isInstance)) {
      why = "TLS failed. Check the port, and give a private authority as the env's network.ca.";
    } else {
      why =
          "the connection failed (%s). Check the host and port. With imap://, the server must offer STARTTLS."
              .formatted(failure.getClass().getSimpleName());
    }
    return MailServer.unreadable(this, why);
  }

  @Override
  public String toString() {
    return "%s of %s at %s:%d".formatted(folderName(), username, place.host(), port);
  }

  /** A folder gives each message a higher UID than any before it. */
  private final class NewUids implements Arrivals {
    private final IMAPFolder folder;
    private long last;

    NewUids(IMAPFolder folder) throws MessagingException {
      this.folder = folder;
      int count = folder.getMessageCount();
      last = count == 0 ? 0 : folder.getUID(folder.getMessage(count));
    }

    @Override
    public List<ReceivedMail> next() {
      try {
        // A server tells of new messages only in answer to a command.
        folder.doCommand(
            protocol -> {
              protocol.noop();
              return null;
            });
        List<ReceivedMail> arrived = new ArrayList<>();
        for (Message message : folder.getMessagesByUID(last + 1, UIDFolder.LASTUID)) {
          if (message != null && folder.getUID(message) > last) {
            last = folder.getUID(message);
            MimeMail.read(folder.getUIDValidity() + "/" + last, (MimeMessage) message)
                .ifPresent(arrived::add);
          }
        }
        return arrived;
      } catch (MessagingException e) {
        throw unreadable(e);
      }
    }

    @Override
    public void close() {
      disconnect(folder.getStore());
    }
  }
}
