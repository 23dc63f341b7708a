package dev.usher.token.internal.flow;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.network.BrowserDns;
import dev.usher.token.internal.network.NetworkFaults;
import dev.usher.token.internal.network.NetworkRoute;
import dev.usher.token.internal.network.ProxyChoice;
import dev.usher.token.internal.network.TlsSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Proxy;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;

/** Sends one request exactly once, and reads a bounded answer within a deadline. */
public final class HttpTransport implements Transport {
  private static final int LARGEST_BODY_MIB = 4;
  private static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

  private final Duration timeout;
  private final Map<ConnectionSpec, OkHttpClient> clients = new ConcurrentHashMap<>();

  public HttpTransport(Duration timeout) {
    this.timeout = timeout;
  }

  /** Built on first use, and apart for http and https: loading the trust store is slow. */
  private OkHttpClient newClient(ConnectionSpec spec) {
    return new OkHttpClient.Builder()
        .connectionSpecs(List.of(spec))
        .callTimeout(timeout)
        .connectTimeout(timeout)
        .readTimeout(timeout)
        .writeTimeout(timeout)
        .dns(BrowserDns.INSTANCE)
        .followRedirects(false)
        .retryOnConnectionFailure(false)
        .addNetworkInterceptor(HttpTransport::withoutRetryAfter)
        // Nothing may be sent twice, so nothing may go down a connection that has gone stale.
        .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
        .build();
  }

  @Override
  public Response send(Request request, Map<String, String> usual, Sender sender) {
    HttpUrl url = HttpUrl.get(request.url());
    Origin origin = Origin.of(request.url());
    NetworkRoute route = NetworkRoute.of(sender.account());
    route.addSecretsTo(sender.redactor());
    Optional<ProxyServer> proxy =
        Optional.ofNullable(sender.client().proxy())
            .or(() -> Optional.ofNullable(route.proxy()))
            .or(() -> ProxyChoice.OF_PROCESS.forOrigin(origin));
    Headers.Builder headers = headers(request, usual, sender);
    Optional.ofNullable(route.gates().get(origin))
        .ifPresent(gate -> supply(headers, "Authorization", gate.header().reveal()));
    // Answering a 407 would mean sending the body again.
    proxy
        .filter(via -> !url.isHttps() && ProxyChoice.forSockets(via).type() == Proxy.Type.HTTP)
        .flatMap(ProxyChoice::authorization)
        .ifPresent(value -> supply(headers, PROXY_AUTHORIZATION, value.reveal()));
    RequestBody body = RequestBody.create(TokenAccess.get().bytes(request));
    okhttp3.Request outgoing =
        new okhttp3.Request.Builder()
            .url(url)
            .headers(headers.build())
            .method(request.method(), request.method().equals("GET") ? null : body)
            .build();
    try (okhttp3.Response answer = clientFor(origin, route, proxy).newCall(outgoing).execute()) {
      ResponseBody content = Objects.requireNonNull(answer.body());
      if (content.source().request((LARGEST_BODY_MIB << 20) + 1)) {
        throw new UsherException(
            ErrorCode.UNEXPECTED_RESPONSE,
            "The answer from %s is larger than %d MiB. Check the adapter's URLs."
                .formatted(Origin.of(request.url()), LARGEST_BODY_MIB));
      }
      answer.headers("Set-Cookie").forEach(header -> sender.jar().accept(url, header));
      byte[] bytes = content.source().peek().readByteArray();
      return TokenAccess.get()
          .response(url, answer.code(), answer.headers(), content.string(), bytes);
    } catch (IOException e) {
      // The cause is left out: OkHttp's messages can quote a URL or what the server sent.
      String via = proxy.map(it -> " through the proxy " + it).orElse("");
      throw new UsherException(
          ErrorCode.UNREACHABLE,
          "Could not reach %s%s: %s".formatted(Origin.of(request.url()), via, why(e)));
    }
  }

  /** Sends a request that is part of no login, the way to the account's env. */
  public Response sendAlone(Account account, Request request) {
    CookieJar none = new CookieJar(List.of(), account.env().app(), Clock.systemUTC());
    return send(
        request,
        Map.of("Accept", "*/*"),
        new Sender(account, Client.DEFAULT, none, new Redactor()));
  }

  private String why(IOException failure) {
    if (failure instanceof InterruptedIOException) {
      return "no whole answer came within %d ms. Try again, or raise the timeout."
          .formatted(timeout.toMillis());
    }
    return NetworkFaults.explain(failure);
  }

  private static Headers.Builder headers(
      Request request, Map<String, String> usual, Sender sender) {
    Client client = sender.client();
    Headers.Builder headers = new Headers.Builder();
    request.headers().forEach(headers::addUnsafeNonAscii);
    // One that was copied from a browser asks for encodings that OkHttp would not undo.
    headers.removeAll("Accept-Encoding");
    supply(
        headers,
        "User-Agent",
        Objects.requireNonNullElse(client.userAgent(), Client.OWN_USER_AGENT));
    usual.forEach((name, value) -> supply(headers, name, value));
    supply(headers, "Accept-Language", Objects.requireNonNullElse(client.language(), ""));
    supply(headers, "Cookie", sender.jar().header(HttpUrl.get(request.url())));
    return headers;
  }

  private static void supply(Headers.Builder headers, String name, String value) {
    if (headers.get(name) == null && !value.isEmpty()) {
      headers.addUnsafeNonAscii(name, value.replaceAll("\\p{Cntrl}", " "));
    }
  }

  private OkHttpClient clientFor(Origin origin, NetworkRoute route, Optional<ProxyServer> proxy) {
    boolean isHttps = origin.scheme().equals("https");
    ConnectionSpec spec = isHttps ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT;
    OkHttpClient.Builder client = clients.computeIfAbsent(spec, this::newClient).newBuilder();
    if (isHttps && !route.tls().equals(TlsSettings.DEFAULT)) {
      TlsSettings.Sockets sockets = route.tls().socketsFor(origin);
      client.sslSocketFactory(sockets.factory(), sockets.trust());
      if (route.tls().trustsAny()) {
        client.hostnameVerifier((host, session) -> true);
      }
    }
    proxy.ifPresent(
        via ->
            client
                .proxy(ProxyChoice.forSockets(via))
                .proxyAuthenticator((unused, challenge) -> signed(challenge.request(), via)));
    return client.build();
  }

  private static okhttp3.@Nullable Request signed(okhttp3.Request request, ProxyServer proxy) {
    return ProxyChoice.authorization(proxy)
        .filter(unused -> request.header(PROXY_AUTHORIZATION) == null)
        .map(value -> request.newBuilder().header(PROXY_AUTHORIZATION, value.reveal()).build())
        .orElse(null);
  }

  /** OkHttp repeats a request that gets a 503 and {@code Retry-After: 0}, whatever it was told. */
  private static okhttp3.Response withoutRetryAfter(Interceptor.Chain chain) throws IOException {
    okhttp3.Response answer = chain.proceed(chain.request());
    boolean atOnce =
        answer.code() == 503 && String.valueOf(answer.header("Retry-After")).matches("0+");
    return atOnce ? answer.newBuilder().removeHeader("Retry-After").build() : answer;
  }
}
