package dev.usher.token.internal.mail;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.token.CredentialSource;
import java.util.ServiceLoader;

/** What the optional module {@code usher-imap} provides. */
public interface ImapModule {
  MailServer server(String url, String username, CredentialSource password);

  static ImapModule load() {
    return ServiceLoader.load(ImapModule.class, ImapModule.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.INVALID_CONFIG,
                    "An IMAP mailbox needs dev.usher:usher-imap. Add it to your dependencies."));
  }
}
