package dev.usher.token;

import dev.usher.UsherException;
import dev.usher.secret.Secret;

/**
 * Where a password, TOTP seed or other credential comes from. It is read only when a flow asks for
 * it, at most once in an attempt, and never on a cache hit.
 */
@FunctionalInterface
public interface CredentialSource {
  /**
   * Reads the credential. This may block, and may run on a background thread.
   *
   * @param name which one is wanted: {@code password}, {@code totp} or a name of the adapter's own
   * @throws UsherException {@code credential_unavailable} if it cannot be read
   */
  Secret read(Account account, String name);

  /** A source for a value that is already at hand. */
  static CredentialSource of(Secret value) {
    return (account, name) -> value;
  }
}
