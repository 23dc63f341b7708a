package dev.usher.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import dev.usher.ErrorCode;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.testing.TestSite;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.grant.Client;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes where. The second site stands for another origin, or for a proxy. */
class RequestsTest extends ShopFixture {
  private static final Flow DONE = response -> Step.done();

  private record Seen(String method, URI uri, Headers headers, String body) {}

  private final List<Seen> seen = new CopyOnWriteArrayList<>();
  private TestSite other;

  @BeforeEach
  void startOtherSite() {
    other = own(new TestSite());
    other.on(
        "/in",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          seen.add(
              new Seen(
                  exchange.getRequestMethod(),
                  exchange.getRequestURI(),
                  exchange.getRequestHeaders(),
                  body));
          TestSite.reply(exchange, 200, "text/plain", "Welcome");
        });
  }

  @Test
  void aPasswordArrivesAsTypedAtADeclaredOrigin() {
    EnvSpec.Builder declaring = EnvSpec.builder("local", shop.site.url()).loginOrigin(other.url());

    tokens.login(
        loggingInBy(
            declaring,
            at ->
                post()
                    .query("q", at.password())
                    .field("a", 1)
                    .field("p", at.password())
                    .then(DONE)));

    assertThat(URLDecoder.decode(seen.get(0).uri().getRawQuery(), UTF_8))
        .isEqualTo("q=" + Shop.PASSWORD);
    assertThat(seen.get(0).body().split("&"))
        .extracting(field -> URLDecoder.decode(field, UTF_8))
        .containsExactly("a=1", "p=" + Shop.PASSWORD);
  }

  @Test
  void aCredentialGoesToNoOtherOriginInAnyForm() {
    List<Function<Attempt, Step>> flows =
        List.of(
            at -> post().field("p", at.password()).then(DONE),
            at -> post().field("code", at.totp()).then(DONE),
            at -> {
              byte[] bytes = at.password().reveal().getBytes(UTF_8);
              return post().header("X-Key", HexFormat.of().formatHex(bytes)).then(DONE);
            },
            at -> later(post().json(List.of(at.password()))),
            at -> later(post().field("p", at.password())),
            at -> later(Request.get(other.url("/in")).field("p", at.password())));

    for (Function<Attempt, Step> flow : flows) {
      assertThat(failsWith(ErrorCode.UNSAFE_DESTINATION, () -> tokens.login(loggingInBy(flow))))
          .hasMessageContaining(other.url());
    }
    assertThat(seen).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {307, 308})
  void aRedirectCannotCarryAPasswordAway(int status) {
    Account account = redirectedBy(status);

    failsWith(ErrorCode.UNSAFE_DESTINATION, () -> tokens.login(account));
    assertThat(seen).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 303})
  void anOrdinaryRedirectIsFollowedWithCookiesButNoBodyOrHeader(int status) {
    tokens.login(redirectedBy(status));

    Seen request = seen.get(0);
    assertThat(request.method() + request.body()).isEqualTo("GET");
    assertThat(request.headers().getFirst("X-Key")).isNull();
    assertThat(request.headers().getFirst("Cookie")).isEqualTo("hop=1");
  }

  @Test
  void plainHttpNeedsTheEnvsLeaveAndGoesThroughTheSessionsProxy() {
    ProxyServer proxy = ProxyServer.of(other.url()).withCredentials("me", Secret.of("pw"));
    Client client = new Client(proxy, "Browser/1", "de-DE", null);
    Function<Attempt, Step> flow =
        at -> Request.post(at.env().app() + "/in").field("p", at.password()).then(DONE);
    Account strict = loggingInBy(EnvSpec.builder("local", "http://shop.invalid"), flow);
    Account lax =
        loggingInBy(EnvSpec.builder("local", "http://shop.invalid").unsafeAllowPlainHttp(), flow);

    failsWith(
        ErrorCode.UNSAFE_DESTINATION, () -> Logins.of(tokens).hold(strict, client, List.of()));
    assertThat(seen).isEmpty();

    own(Logins.of(worker()).hold(lax, client, List.of()));
    assertThat(seen.get(0).uri()).hasToString("http://shop.invalid/in");
    assertThat(List.of("Proxy-Authorization", "User-Agent", "Accept-Language"))
        .map(seen.get(0).headers()::getFirst)
        .containsExactly("Basic bWU6cHc=", "Browser/1", "de-DE");
  }

  @Test
  void eachProxyHasItsOwnLogin() {
    Client proxied = new Client(ProxyServer.of(shop.site.url()), null, null, null);
    Login direct = tokens.login(alice);

    Login through = own(Logins.of(tokens).hold(alice, proxied, List.of())).login();
    tokens.logout(alice);

    assertThat(through.bearer()).isNotEqualTo(direct.bearer());
    assertThat(own(Logins.of(tokens).hold(alice, proxied, List.of())).login().cached()).isFalse();
  }

  @Test
  void aCredentialIsTypedOnlyIntoTheEnvsOwnPages() {
    Logins logins = Logins.of(tokens);
    Origin app = Origin.of(env.app());

    assertThat(logins.credential(alice, "password", app).reveal()).isEqualTo(Shop.PASSWORD);
    assertThat(logins.credential(alice, "totp", app).reveal()).matches("\\d{6}");
    failsWith(
        ErrorCode.UNSAFE_DESTINATION,
        () -> logins.credential(alice, "password", Origin.of(other.url())));
  }

  @Test
  void aHeaderCannotBeSplit() {
    assertThat(failsWith(ErrorCode.INVALID_CONFIG, () -> post().header("X-Key", "hunter2\r\nA: b")))
        .hasMessageNotContaining("hunter2");
  }

  private Request post() {
    return Request.post(other.url("/in"));
  }

  /** Sends a request that was made before another one, which went to the shop. */
  private Step later(Request request) {
    return Request.get(shop.site.url("/me")).then(response -> request.then(DONE));
  }

  private Account redirectedBy(int status) {
    shop.site.on(
        "/out",
        exchange -> {
          exchange.getResponseHeaders().set("Location", other.url("/in"));
          exchange.getResponseHeaders().set("Set-Cookie", "hop=1");
          TestSite.reply(exchange, status, "text/plain", "");
        });
    return loggingInBy(
        at ->
            Request.post(shop.site.url("/out"))
                .header("X-Key", at.password())
                .field("p", at.password())
                .followRedirects()
                .then(DONE));
  }
}
