package dev.usher.token.internal.credential;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.internal.BareSite;
import dev.usher.token.internal.TokenAccess;
import java.util.Objects;
import java.util.Optional;
import okhttp3.HttpUrl;

/** The one rule for where a credential may go: an approved origin, over https or loopback. */
public final class CredentialRule {
  private CredentialRule() {}

  /** Fails with {@code unsafe_destination} unless the account's env approves of the origin. */
  public static void requireSafe(Account account, Origin destination) {
    Optional<UsherException> objection = objection(account, destination);
    if (objection.isPresent()) {
      throw objection.get();
    }
  }

  /** Why no credential of the account may go to this URL, if none may. */
  public static Optional<UsherException> objection(Account account, String url) {
    Optional<Origin> origin = Origin.parse(url);
    return origin.isPresent()
        ? objection(account, origin.get())
        : unsafe(
            "A credential of %s was not typed into a page that is not an http or https one."
                .formatted(account));
  }

  private static Optional<UsherException> objection(Account account, Origin destination) {
    Env env = account.env();
    String refusal = "A credential of %s was not sent to %s".formatted(account, destination);
    boolean isBare = env.adapter() instanceof BareSite;
    if (isBare
        && env.origins().stream()
            .map(CredentialRule::domain)
            .noneMatch(domain(destination)::equals)) {
      return unsafe(
          "%s, which is another site. If you trust it, name it with --api or Site.loginOrigin."
              .formatted(refusal));
    }
    if (!isBare && !env.origins().contains(destination)) {
      return unsafe(
          "%s, which is not among %s. If you trust that origin, name it in the adapter."
              .formatted(refusal, env.origins()));
    }
    if (!destination.isSecure() && !TokenAccess.get().allowsPlainHttp(env)) {
      return unsafe(
          "%s, since it would travel unencrypted. Use https, or %s."
              .formatted(
                  refusal,
                  isBare
                      ? "allow that with --allow-http or Site.unsafeAllowPlainHttp"
                      : "allow plain http in the env"));
    }
    return Optional.empty();
  }

  /**
   * What an origin shares with its app's API and identity provider, on other ports or subdomains.
   */
  public static String site(Origin origin) {
    return origin.isLoopback() ? "localhost" : domain(origin);
  }

  private static String domain(Origin origin) {
    return Objects.requireNonNullElse(
        HttpUrl.get(origin.toString()).topPrivateDomain(), origin.host());
  }

  private static Optional<UsherException> unsafe(String message) {
    return Optional.of(new UsherException(ErrorCode.UNSAFE_DESTINATION, message));
  }
}
