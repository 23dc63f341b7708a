package dev.usher.token;

import dev.usher.net.ProxyServer;
import dev.usher.token.internal.Client;
import org.jspecify.annotations.Nullable;

/** Who wants a login, and whether for a browser or for API calls. */
record Caller(Account account, Client client, boolean isBrowser) {
  static Caller forApi(Account account) {
    return new Caller(account, Client.DEFAULT, false);
  }

  /** The cache key. A server may tie a login to its source address, so each proxy has its own. */
  String key() {
    ProxyServer proxy = client.proxy();
    return proxy == null
        ? account.key()
        : Digests.of(account.key(), proxy.toString(), proxy.username().orElse(""));
  }

  /** How to appear when using a grant: as the person who made it, or else as the caller. */
  Client clientFor(Grant grant) {
    Client first = grant.byPerson() ? grant.client() : client;
    Client second = grant.byPerson() ? client : grant.client();
    return new Client(
        either(first.proxy(), second.proxy()),
        either(first.userAgent(), second.userAgent()),
        either(first.language(), second.language()),
        either(first.timeZone(), second.timeZone()));
  }

  private static <T> @Nullable T either(@Nullable T preferred, @Nullable T other) {
    return preferred == null ? other : preferred;
  }
}
