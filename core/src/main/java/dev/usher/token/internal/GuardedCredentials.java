package dev.usher.token.internal;

import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.internal.mail.ExpectedMail;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.util.Optional;

/** The credentials of one attempt, for typing into a page. Each is redacted once it is read. */
public interface GuardedCredentials {
  /**
   * A credential that is about to be typed. For {@code totp} this is an unused code, never the
   * seed, and may have to wait for the next time step.
   *
   * @throws UsherException {@code unsafe_destination} if it may not go to that origin
   */
  Secret typeInto(Origin destination, String name);

  /** The wait for the user's mail, if they have a mailbox. It begins at the first call. */
  Optional<ExpectedMail> mail();

  /** The user's passkey, if the adapter gives them one, though it may not have been made yet. */
  Optional<UsersPasskey> passkey();
}
