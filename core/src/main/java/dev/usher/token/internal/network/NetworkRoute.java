package dev.usher.token.internal.network;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.internal.NetworkSpec;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.credential.CredentialRule;
import dev.usher.token.internal.mail.MailServer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An env's network settings, read and ready for a request or a browser. Equal routes are
 * interchangeable.
 *
 * @param gates the answer to HTTP Basic for each origin that has one, the app's first
 */
public record NetworkRoute(
    TlsSettings tls, Map<Origin, BasicCredentials> gates, @Nullable ProxyServer proxy) {
  public static final NetworkRoute DIRECT = new NetworkRoute(TlsSettings.DEFAULT, Map.of(), null);

  /** By env name. A source may ask a person, who must not be asked for each request. */
  private static final Cache<NetworkSpec, Map<String, NetworkRoute>> READ =
      Caffeine.newBuilder().weakKeys().expireAfterWrite(Duration.ofMinutes(5)).build();

  /** The route to an account's env. */
  public static NetworkRoute of(Account account) {
    NetworkSpec spec = TokenAccess.get().network(account.env());
    return spec.equals(NetworkSpec.NONE)
        ? DIRECT
        : READ.get(spec, unused -> new ConcurrentHashMap<>())
            .computeIfAbsent(
                account.env() + " " + account.env().origins(), unused -> read(spec, account));
  }

  /** A mailbox is trusted on the word of the env's authorities, but never blindly. */
  public static MailServer.Trust mailTrust(Account account) {
    TlsSettings.Sockets sockets =
        new TlsSettings(of(account).tls.authorities(), false, null, Set.of())
            .socketsFor(Origin.of(account.env().app()));
    return new MailServer.Trust(sockets.factory(), sockets.trust());
  }

  private static NetworkRoute read(NetworkSpec spec, Account account) {
    Map<Origin, BasicCredentials> gates = new LinkedHashMap<>();
    NetworkSpec.NamedSource gate = spec.gate();
    if (gate != null) {
      var answer =
          new BasicCredentials(gate.username(), gate.password().read(account, "gate password"));
      for (String url : new String[] {account.env().app(), account.env().api()}) {
        CredentialRule.requireSafe(account, Origin.of(url));
        gates.put(Origin.of(url), answer);
      }
    }
    ProxyServer proxy = spec.proxy();
    NetworkSpec.NamedSource user = spec.proxyUser();
    if (proxy != null && user != null) {
      proxy =
          proxy.withCredentials(user.username(), user.password().read(account, "proxy password"));
    }
    return new NetworkRoute(tls(spec, account), gates, proxy);
  }

  private static TlsSettings tls(NetworkSpec spec, Account account) {
    var authorities =
        spec.authorities().stream()
            .flatMap(file -> CertificateFiles.authorities(file).stream())
            .toList();
    NetworkSpec.KeyFile key = spec.clientCertificate();
    if (key == null) {
      return new TlsSettings(authorities, spec.trustsAny(), null, Set.of());
    }
    Secret password =
        key.password() == null
            ? Secret.of("")
            : key.password().read(account, "client certificate's password");
    return new TlsSettings(
        authorities,
        spec.trustsAny(),
        CertificateFiles.identity(key.file(), password),
        account.env().origins());
  }

  /** The same route, on which these origins also ask for HTTP Basic. */
  public NetworkRoute answering(Map<Origin, BasicCredentials> more) {
    Map<Origin, BasicCredentials> all = new LinkedHashMap<>(gates);
    all.putAll(more);
    return new NetworkRoute(tls, all, proxy);
  }

  public void addSecretsTo(Redactor redactor) {
    gates.values().forEach(gate -> gate.addSecretsTo(redactor));
    Optional.ofNullable(proxy).flatMap(ProxyServer::password).ifPresent(redactor::add);
  }
}
