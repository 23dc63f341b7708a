package dev.usher.token.internal.grant;

import dev.usher.net.ProxyServer;
import org.jspecify.annotations.Nullable;

/**
 * How a browser appears to a server. A null part is left to its default. Login, refresh and verify
 * requests use the proxy, the user agent and the language.
 */
public record Client(
    @Nullable ProxyServer proxy,
    @Nullable String userAgent,
    @Nullable String language,
    @Nullable String timeZone) {
  /** What steps call themselves when no user agent is set. */
  public static final String OWN_USER_AGENT = "Usher";

  public static final Client DEFAULT = new Client(null, null, null, null);

  /** This one, with another's parts where it has none. */
  Client or(Client other) {
    return new Client(
        proxy == null ? other.proxy : proxy,
        userAgent == null ? other.userAgent : userAgent,
        language == null ? other.language : language,
        timeZone == null ? other.timeZone : timeZone);
  }
}
