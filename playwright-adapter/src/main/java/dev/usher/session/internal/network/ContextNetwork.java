package dev.usher.session.internal.network;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.options.HttpCredentials;
import com.microsoft.playwright.options.Proxy;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.internal.network.BasicCredentials;
import dev.usher.token.internal.network.NetworkFaults;
import dev.usher.token.internal.network.NetworkRoute;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How one context reaches its env: its proxy, its TLS, and its answer to HTTP Basic. */
public final class ContextNetwork implements AutoCloseable {
  private static final Map<String, String> FAULTS =
      Map.of(
          "CERT_AUTHORITY_INVALID", NetworkFaults.UNTRUSTED,
          "CERT_COMMON_NAME_INVALID", NetworkFaults.WRONG_NAME,
          "CERT_DATE_INVALID", NetworkFaults.OUT_OF_DATE,
          "BAD_SSL_CLIENT_AUTH_CERT|SSL_CLIENT_AUTH_CERT_NEEDED", NetworkFaults.WANTS_CERTIFICATE,
          "TUNNEL_CONNECTION_FAILED|PROXY_", NetworkFaults.PROXY_REFUSED,
          "INVALID_AUTH_CREDENTIALS",
              "it asks for HTTP Basic. Use login: basic, or the env's network.basic if that is a gate.");

  private final NetworkRoute route;
  private final @Nullable ProxyServer upstream;
  private final Optional<TlsRelay> relay;
  private final Optional<ProxyServer> proxy;
  private final Optional<Origin> byChallenge;

  /** A proxy of the session's own comes before the env's. */
  public ContextNetwork(NetworkRoute route, @Nullable ProxyServer sessionsProxy) {
    this.route = route;
    upstream = sessionsProxy != null ? sessionsProxy : route.proxy();
    relay =
        Optional.of(route.tls())
            .filter(it -> it.isBeyondBrowsers())
            .map(tls -> new TlsRelay(new Uplink(tls, upstream)));
    proxy = relay.map(TlsRelay::address).or(() -> Optional.ofNullable(upstream));
    // Playwright keeps one set of credentials for a context, and a proxy's take that place.
    byChallenge =
        route.gates().keySet().stream()
            .findFirst()
            .filter(unused -> proxy.flatMap(ProxyServer::username).isEmpty());
  }

  public Browser.NewContextOptions applyTo(Browser.NewContextOptions options) {
    if (relay.isPresent() || route.tls().trustsAny()) {
      options.setIgnoreHTTPSErrors(true);
    }
    proxy.ifPresent(
        server -> {
          Proxy through = new Proxy(server.address().toString());
          server.username().ifPresent(through::setUsername);
          server.password().map(Secret::reveal).ifPresent(through::setPassword);
          // Chromium would otherwise go straight to this machine, with no check of its certificate.
          relay.ifPresent(unused -> through.setBypass("<-loopback>"));
          options.setProxy(through);
        });
    route
        .gates()
        .forEach(
            (origin, gate) -> {
              if (answersChallengeOf(origin)) {
                options.setHttpCredentials(
                    new HttpCredentials(gate.username(), gate.password().reveal())
                        .setOrigin(origin.toString()));
              }
            });
    return options;
  }

  /**
   * The headers to add to a request, given those of the context's state. The browser answers the
   * app's challenge itself where it can, since only then does it also answer for a WebSocket.
   */
  public Map<String, Secret> headers(Origin origin, Map<String, Secret> ofState) {
    BasicCredentials gate = route.gates().get(origin);
    if (gate == null) {
      return ofState;
    }
    Map<String, Secret> headers = new LinkedHashMap<>(ofState);
    headers.values().remove(gate.header());
    if (!answersChallengeOf(origin)
        && headers.keySet().stream().noneMatch("Authorization"::equalsIgnoreCase)) {
      headers.put("Authorization", gate.header());
    }
    return headers;
  }

  /** The origins whose gate is passed with a header. */
  public Set<Origin> headerOrigins() {
    return route.gates().keySet().stream()
        .filter(it -> !answersChallengeOf(it))
        .collect(Collectors.toSet());
  }

  private boolean answersChallengeOf(Origin origin) {
    return byChallenge.filter(origin::equals).isPresent();
  }

  /** Why a page did not load and what to do, given the browser's own words. */
  public String explain(String error) {
    Optional<String> ofRelay =
        relay.filter(unused -> error.contains("net::")).flatMap(TlsRelay::fault);
    return ofRelay
        .or(
            () ->
                FAULTS.entrySet().stream()
                    .filter(it -> error.matches("(?s).*ERR_(" + it.getKey() + ").*"))
                    .map(Map.Entry::getValue)
                    .findFirst())
        .map(why -> error + ": " + why)
        .orElse(error + ". Check that it is up, and the session's proxy if any.");
  }

  public void addSecretsTo(Redactor redactor) {
    route.addSecretsTo(redactor);
    proxy.flatMap(ProxyServer::password).ifPresent(redactor::add);
    Optional.ofNullable(upstream).flatMap(ProxyServer::password).ifPresent(redactor::add);
  }

  @Override
  public void close() {
    relay.ifPresent(TlsRelay::close);
  }
}
