package dev.usher.form.internal;

import dev.usher.UsherException;
import dev.usher.secret.Secret;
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
}
