package dev.usher.cli.internal.init.watch;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/**
 * Where a password may go before an adapter exists to say so: to the sites that the user named.
 *
 * @param named the URLs from the command line
 */
public record Destinations(List<HttpUrl> named, boolean allowPlainHttp) {
  /** Why a password must not go to this URL, if it must not. */
  Optional<UsherException> objection(String url) {
    Optional<Origin> parsed = Origin.parse(url);
    if (parsed.isEmpty()) {
      return refusal("The login form is not on an http or https page. Log in yourself: --headed.");
    }
    Origin origin = parsed.get();
    if (!isNamed(url)) {
      return refusal(
          "The password would go to %s, which you did not name. If that is right, add --api %s."
              .formatted(origin, origin));
    }
    if (!origin.isSecure() && !allowPlainHttp) {
      return refusal(
          "The password would go to %s unencrypted. Use https, or add --allow-http."
              .formatted(origin));
    }
    return Optional.empty();
  }

  public void require(String url) {
    Optional<UsherException> objection = objection(url);
    if (objection.isPresent()) {
      throw objection.get();
    }
  }

  private boolean isNamed(String url) {
    return named.stream().anyMatch(it -> site(it).equals(site(HttpUrl.get(url))));
  }

  /** An app's API is usually on another port or subdomain. */
  private static String site(HttpUrl url) {
    if (Origin.of(url.toString()).isLoopback()) {
      return "localhost";
    }
    return Optional.ofNullable(url.topPrivateDomain()).orElse(url.host());
  }

  private static Optional<UsherException> refusal(String message) {
    return Optional.of(new UsherException(ErrorCode.UNSAFE_DESTINATION, message));
  }
}
