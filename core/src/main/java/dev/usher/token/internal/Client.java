package dev.usher.token.internal;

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
  public static final Client DEFAULT = new Client(null, null, null, null);
}
