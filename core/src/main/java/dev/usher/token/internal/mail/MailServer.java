package dev.usher.token.internal.mail;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.X509TrustManager;

/**
 * Where messages are kept. Its {@code toString} names it for a message. Its methods throw {@code
 * credential_unavailable}, with no word of the server's, which could quote a password.
 */
public interface MailServer {
  /** Whom the account's env trusts. */
  record Trust(SSLSocketFactory sockets, X509TrustManager manager) {}

  /**
   * Whose mail is wanted.
   *
   * @param redactor is told of the mailbox's password
   */
  record Reader(Account account, String address, Supplier<Trust> trust, Redactor redactor) {
    /** Reads the mailbox's own password. */
    public Secret password(CredentialSource source) {
      Secret password = source.read(account, "mailbox password");
      redactor.add(password);
      return password;
    }
  }

  /** What has come since a moment. It goes by the server's own order, so no clock matters. */
  interface Arrivals extends AutoCloseable {
    /** The messages that have come since the last call. */
    List<ReceivedMail> next();

    @Override
    default void close() {}
  }

  /** Notes where the mailbox stands now. */
  Arrivals watch(Reader reader);

  /** Whether it may hold several people's mail, so that an address is needed to tell whose. */
  default boolean isShared() {
    return true;
  }

  /** The failure to read a server. */
  static UsherException unreadable(MailServer server, String why) {
    return new UsherException(
        ErrorCode.CREDENTIAL_UNAVAILABLE, "Could not read %s: %s".formatted(server, why));
  }
}
