package dev.usher.token.internal.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.Client;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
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
        .followRedirects(false)
        .retryOnConnectionFailure(false)
        .addNetworkInterceptor(HttpTransport::withoutRetryAfter)
        // Nothing may be sent twice, so nothing may go down a connection that has gone stale.
        .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
        .build();
  }

  @Override
  public Response send(Request request, Client client, CookieJar jar) {
    HttpUrl url = HttpUrl.get(request.url());
    RequestBody body = RequestBody.create(request.body().getBytes(UTF_8));
    okhttp3.Request outgoing =
        new okhttp3.Request.Builder()
            .url(url)
            .headers(headers(request, url, client, jar))
            .method(request.method(), request.method().equals("GET") ? null : body)
            .build();
    try (okhttp3.Response answer = clientFor(url, client.proxy()).newCall(outgoing).execute()) {
      if (answer.body().source().request((LARGEST_BODY_MIB << 20) + 1)) {
        throw new UsherException(
            ErrorCode.UNEXPECTED_RESPONSE,
            "The answer from %s is larger than %d MiB. Check the adapter's URLs."
                .formatted(Origin.of(request.url()), LARGEST_BODY_MIB));
      }
      answer.headers("Set-Cookie").forEach(header -> jar.accept(url, header));
      return TokenAccess.get()
          .response(url, answer.code(), answer.headers(), answer.body().string());
    } catch (IOException e) {
      // The cause is left out: OkHttp's messages can quote a URL or what the server sent.
      String via = client.proxy() == null ? "" : " through the proxy " + client.proxy();
      throw new UsherException(
          ErrorCode.UNREACHABLE,
          "Could not reach %s%s: %s".formatted(Origin.of(request.url()), via, why(e)));
    }
  }

  private String why(IOException failure) {
    if (failure instanceof InterruptedIOException) {
      return "no whole answer came within %d ms. Try again, or raise the timeout."
          .formatted(timeout.toMillis());
    }
    if (failure instanceof UnknownHostException) {
      return "the host name is unknown. Check the env's URLs and your network.";
    }
    if (failure instanceof ConnectException) {
      return "the connection was refused. Check the env's URLs, and that the server is running.";
    }
    if (failure instanceof SSLException) {
      return "TLS failed. Check that the port speaks https, and that Java trusts its certificate.";
    }
    return "the exchange broke off (%s). Check the env's URLs and any proxy, and try again."
        .formatted(failure.getClass().getSimpleName());
  }

  private static Headers headers(Request request, HttpUrl url, Client client, CookieJar jar) {
    Headers.Builder headers = new Headers.Builder();
    request.headers().forEach(headers::addUnsafeNonAscii);
    supply(headers, "User-Agent", Objects.requireNonNullElse(client.userAgent(), "Usher"));
    supply(headers, "Accept", "*/*");
    supply(headers, "Accept-Language", Objects.requireNonNullElse(client.language(), ""));
    supply(headers, "Cookie", jar.header(url));
    ProxyServer proxy = client.proxy();
    if (proxy != null && !url.isHttps()) {
      // Answering a 407 would mean sending the body again.
      basic(proxy).ifPresent(value -> supply(headers, PROXY_AUTHORIZATION, value));
    }
    return headers.build();
  }

  private static void supply(Headers.Builder headers, String name, String value) {
    if (headers.get(name) == null && !value.isEmpty()) {
      headers.addUnsafeNonAscii(name, value.replaceAll("\\p{Cntrl}", " "));
    }
  }

  private OkHttpClient clientFor(HttpUrl url, @Nullable ProxyServer proxy) {
    ConnectionSpec spec = url.isHttps() ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT;
    OkHttpClient direct = clients.computeIfAbsent(spec, this::newClient);
    if (proxy == null) {
      return direct;
    }
    Proxy.Type type =
        "http".equals(proxy.address().getScheme()) ? Proxy.Type.HTTP : Proxy.Type.SOCKS;
    var address = new InetSocketAddress(proxy.address().getHost(), proxy.address().getPort());
    return direct
        .newBuilder()
        .proxy(new Proxy(type, address))
        .proxyAuthenticator(
            (route, challenge) ->
                basic(proxy)
                    .filter(unused -> challenge.request().header(PROXY_AUTHORIZATION) == null)
                    .map(v -> challenge.request().newBuilder().header(PROXY_AUTHORIZATION, v))
                    .map(okhttp3.Request.Builder::build)
                    .orElse(null))
        .build();
  }

  private static Optional<String> basic(ProxyServer proxy) {
    String password = proxy.password().map(Secret::reveal).orElse("");
    return proxy.username().map(username -> Credentials.basic(username, password, UTF_8));
  }

  /** OkHttp repeats a request that gets a 503 and {@code Retry-After: 0}, whatever it was told. */
  private static okhttp3.Response withoutRetryAfter(Interceptor.Chain chain) throws IOException {
    okhttp3.Response answer = chain.proceed(chain.request());
    boolean atOnce =
        answer.code() == 503 && String.valueOf(answer.header("Retry-After")).matches("0+");
    return atOnce ? answer.newBuilder().removeHeader("Retry-After").build() : answer;
  }
}
