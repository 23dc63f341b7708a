package dev.usher.imap.internal;

import dev.usher.token.CredentialSource;
import dev.usher.token.internal.mail.ImapModule;
import dev.usher.token.internal.mail.MailServer;

/** Makes IMAP mailboxes on Angus Mail. */
public final class AngusImap implements ImapModule {
  @Override
  public MailServer server(String url, String username, CredentialSource password) {
    return new ImapServer(url, username, password);
  }
}
