package dev.usher.token.internal.credential;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.internal.TokenAccess;

/** The one rule for where a credential may go: an approved origin, over https or loopback. */
public final class CredentialRule {
  private CredentialRule() {}

  /** Fails with {@code unsafe_destination} unless the account's env approves of the origin. */
  public static void requireSafe(Account account, Origin destination) {
    Env env = account.env();
    String refusal = "A credential of %s was not sent to %s".formatted(account, destination);
    if (!env.origins().contains(destination)) {
      throw new UsherException(
          ErrorCode.UNSAFE_DESTINATION,
          "%s, which is not among %s. If you trust that origin, name it in the adapter."
              .formatted(refusal, env.origins()));
    }
    if (!destination.isSecure() && !TokenAccess.get().allowsPlainHttp(env)) {
      throw new UsherException(
          ErrorCode.UNSAFE_DESTINATION,
          refusal
              + ", since it would travel unencrypted. Use https, or allow plain http in the env.");
    }
  }
}
