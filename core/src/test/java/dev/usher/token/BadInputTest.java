package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.testing.Ports;
import dev.usher.testing.TestSite;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends ShopFixture {
  @Test
  void aWrongPasswordIsSentOnce() {
    Account stale = env.user(ShopAdapter.user("alice", "Stale-Horse-8"));

    assertThat(failsWith(ErrorCode.BAD_CREDENTIALS, () -> tokens.login(stale)))
        .hasMessage(
            "The login of alice on shop/local was refused at step login (401 (application/json)"
                + " from %s/login). Check the user's password and TOTP seed.",
            shop.site.url());
    assertThat(shop.count("/login")).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {408, 500, 503})
  void aPasswordIsNotResentEvenWhenTheServerAsks(int status) {
    AtomicInteger posts = new AtomicInteger();
    shop.site.on(
        "/login",
        exchange -> {
          posts.incrementAndGet();
          exchange.getResponseHeaders().set("Retry-After", "0");
          TestSite.reply(exchange, status, "text/plain", "Again, please");
        });

    failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.login(alice));
    assertThat(posts).hasValue(1);

    Account byHeader =
        loggingInBy(
            at ->
                Request.get(shop.site.url("/login"))
                    .header("X-Key", at.password())
                    .then(response -> Step.unexpected()));
    failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.login(byHeader));
    assertThat(posts).hasValue(2);
  }

  @Test
  void aStoppedServerIsUnreachable() {
    String url = "http://127.0.0.1:" + Ports.reserve();
    Account account = new ShopAdapter(url).env("local").user("alice");

    assertThat(failsWith(ErrorCode.UNREACHABLE, () -> tokens.login(account)))
        .hasMessageContainingAll(url, "refused");
  }

  @Test
  void anUntrustedCertificateIsUnreachableAndGetsNoPassword() {
    WireMockServer selfSigned =
        new WireMockServer(
            WireMockConfiguration.options()
                .bindAddress("127.0.0.1")
                .httpDisabled(true)
                .dynamicHttpsPort());
    selfSigned.start();
    own((AutoCloseable) selfSigned::stop);
    Account account =
        new ShopAdapter("https://127.0.0.1:" + selfSigned.httpsPort()).env("local").defaultUser();

    assertThat(failsWith(ErrorCode.UNREACHABLE, () -> tokens.login(account)))
        .hasMessageContaining("certificate");
    assertThat(selfSigned.getAllServeEvents()).isEmpty();
  }

  @Test
  void aHangingServerIsUnreachable() {
    shop.pause();
    TokenManager impatient = worker(settings -> settings.requestTimeout(Duration.ofMillis(200)));

    assertThat(failsWith(ErrorCode.UNREACHABLE, () -> impatient.login(alice)))
        .hasMessageContaining("within 200 ms");
  }

  @Test
  void aPageInPlaceOfJsonIsUnexpected() {
    shop.site.page("/login", "<h1>Join our Wi-Fi</h1>");

    assertThat(failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.login(alice)))
        .hasMessageContainingAll("200 (text/html)", "/login", "usher check");
  }

  @Test
  void anEndlessBodyIsCutOff() {
    shop.site.on(
        "/login",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          while (true) {
            exchange.getResponseBody().write(new byte[1 << 16]);
          }
        });

    assertThat(failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.login(alice)))
        .hasMessageContaining("4 MiB");
  }

  @Test
  void anEndlessFlowIsCutOff() {
    assertThat(
            failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.login(loggingInBy(this::loop))))
        .hasMessageContaining("30 requests");
    assertThat(shop.count("/me")).isEqualTo(30);
  }

  private Step loop(Attempt attempt) {
    return Request.get(shop.site.url("/me")).then(response -> loop(attempt));
  }

  @Test
  void anAdapterThatThrowsLeaksNothing() {
    Account account =
        loggingInBy(
            attempt -> {
              throw new IllegalStateException("Could not use " + attempt.password().reveal());
            });

    UsherException failure = failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.login(account));

    assertThat(trace(failure)).contains("Could not use").doesNotContain(Shop.PASSWORD);
  }

  @Test
  void aCredentialThatCannotBeReadIsNamedAndNothingIsSent() {
    CredentialSource broken =
        (account, name) -> {
          throw new IllegalArgumentException("Bad line: hunter2-hunter2");
        };
    UserSpec zoe = UserSpec.named("zoe");

    UsherException thrown =
        failsWith(
            ErrorCode.CREDENTIAL_UNAVAILABLE, () -> tokens.login(env.user(zoe.password(broken))));
    failsWith(
        ErrorCode.CREDENTIAL_UNAVAILABLE,
        () -> tokens.login(env.user(ShopAdapter.user("zoe", ""))));
    failsWith(ErrorCode.INVALID_CONFIG, () -> tokens.login(env.user(zoe)));

    assertThat(trace(thrown)).contains("password of zoe").doesNotContain("hunter2");
    assertThat(shop.count("/login")).isZero();
  }

  @Test
  void aCodeWithNoSeedNeedsAPerson() {
    Account carol = env.user(ShopAdapter.user("carol", Shop.PASSWORD));

    assertThat(failsWith(ErrorCode.HUMAN_REQUIRED, () -> tokens.login(carol)))
        .hasMessageContaining("no TOTP seed");
  }

  @Test
  void anUnknownEnvOrUserListsTheKnownOnes() {
    TokenManager named = worker(settings -> settings.adapter(env.adapter()));

    assertThat(named.env("shop/local").defaultUser()).isEqualTo(alice);
    assertThat(failsWith(ErrorCode.INVALID_CONFIG, () -> named.env("prod")))
        .hasMessage("There is no env named \"prod\". Use one of [local].");
    assertThat(failsWith(ErrorCode.INVALID_CONFIG, () -> env.user("alicia")))
        .hasMessageContaining("[alice, bob, carol, dave, erin]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pr-", "pr-*", "pr-A", "pr-1.example.org/", "pr-1@x", "pr-1\n"})
  void aPatternAdmitsNoNameThatCouldChangeTheHost(String name) {
    FrontendAdapter wild = new ShopAdapter(EnvSpec.builder("pr-*", "https://${env}.example.com"));

    failsWith(ErrorCode.INVALID_CONFIG, () -> wild.env(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost:3000", "${os.APP_URL}", "https://me:hunter2@example.com"})
  void aMalformedUrlIsReportedWithoutItsText(String url) {
    assertThat(failsWith(ErrorCode.INVALID_CONFIG, () -> new ShopAdapter(url).env("local")))
        .hasMessageStartingWith("The app URL of env local")
        .hasMessageNotContaining("hunter2");
  }

  private static String trace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
