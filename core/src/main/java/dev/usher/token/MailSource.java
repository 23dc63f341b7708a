package dev.usher.token;

import dev.usher.UsherException;
import java.util.List;

/** A host's own way to read a user's messages, such as a mail service's API or an SMS gateway. */
@FunctionalInterface
public interface MailSource {
  /**
   * The newest messages for this account, and for no other, in any order. Usher calls this before a
   * login begins, and again while it waits, and considers only those whose ids are new. It may
   * block, and may run on a background thread.
   *
   * @throws UsherException {@code credential_unavailable} if they cannot be read
   */
  List<Mail> recent(Account account);
}
