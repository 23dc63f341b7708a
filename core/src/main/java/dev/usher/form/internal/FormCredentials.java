package dev.usher.form.internal;

import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.token.internal.mail.ExpectedMail;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.util.Optional;

/** Who logs in, and where their credentials may go. Each is asked for only when a page wants it. */
public interface FormCredentials {
  /** The name that the app knows the user by. */
  String username();

  /**
   * A credential of the user's, such as {@code password}, to type into the page at a URL. For
   * {@code totp} it is a code that has not been used.
   */
  Secret credential(String name, String url);

  /** Whether the user has a TOTP seed. */
  boolean hasTotp();

  /** Why no credential may go to this URL, if none may. */
  Optional<UsherException> objection(String url);

  /** Whether the user has a password. One who has none logs in by mail or by passkey. */
  default boolean hasPassword() {
    return true;
  }

  /** The wait for the user's mail, if they have a mailbox. It begins at the first call. */
  default Optional<ExpectedMail> mail() {
    return Optional.empty();
  }

  /** The user's passkey, if the adapter gives them one. */
  default Optional<UsersPasskey> passkey() {
    return Optional.empty();
  }
}
