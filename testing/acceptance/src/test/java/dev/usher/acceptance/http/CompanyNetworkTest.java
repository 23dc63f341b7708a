package dev.usher.acceptance.http;

import static dev.usher.acceptance.http.LoginRig.PASSWORD;
import static dev.usher.acceptance.http.LoginRig.basic;
import static dev.usher.acceptance.http.LoginRig.header;
import static dev.usher.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpHandler;
import dev.usher.ErrorCode;
import dev.usher.session.Session;
import dev.usher.testing.SelfSigned;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.Logins;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each setting must hold for the login's requests and for the browser, and for no other env. */
class CompanyNetworkTest {
  private static final String STEPS =
      """
      login:
        send: { post: "${app}/login", form: { password: "${password}" }, then: [{ when: { status: 204 }, done: true }] }
      inject: [{ cookies: all }]
      """;
  private static final String CA = "network: { ca: company.crt }";
  private static final String GATE = "basic: { username: gate, password: 'plain:sesame-9' }";

  private static SelfSigned keys;
  @TempDir static Path folder;
  private static LoginRig rig;

  @AfterAll
  static void stop() {
    rig.close();
  }

  @BeforeAll
  static void start() {
    keys = new SelfSigned(folder);
    keys.identity("company", "IP:127.0.0.1");
    keys.identity("other", "IP:127.0.0.1");
    keys.identity("client", "DNS:client");
    rig = new LoginRig(folder);
  }

  @Test
  void aCaIsTrustedForItsEnvAndNoOther() throws Exception {
    try (TestSite app = app(new TestSite(keys.serving("company", "client"), false), it -> it);
        TestSite other = new TestSite(keys.serving("other", "client"), false).page("/", "Other");
        TestSite plain = new TestSite().page("/", "Plain");
        Session trusting = rig.sessions.open(rig.alice(app.url(), CA, STEPS))) {
      assertThat(trusting.page().innerText("body")).isEqualTo("Hello");
      trusting.page().navigate(plain.url());
      assertThat(trusting.page().innerText("body")).isEqualTo("Plain");
      assertThatThrownBy(() -> trusting.page().navigate(other.url()))
          .hasMessageContaining("net::ERR");
      assertThatThrownBy(
              () -> trusting.page().navigate(app.url().replace("127.0.0.1", "localhost")))
          .as("the name is still checked")
          .hasMessageContaining("net::ERR");

      assertThat(rig.failure(rig.alice(app.url(), "", STEPS)))
          .hasMessageContainingAll("CA that is not trusted", "--ca");
      assertThatThrownBy(() -> rig.sessions.open(URI.create(app.url())))
          .hasMessageContaining("CA that is not trusted");
      assertThat(
              rig.opened(
                  rig.alice(app.url(), "network: { unsafeTrustAnyCertificate: true }", STEPS)))
          .isEqualTo("Hello");
    }
  }

  @Test
  void aClientCertificateIsShownOnlyToTheEnv() throws Exception {
    String network =
        "network: { ca: company.crt, clientCertificate: { file: client.p12, password: 'plain:%s' } }";
    try (TestSite app = app(new TestSite(keys.serving("company", "client"), true), it -> it);
        TestSite other = new TestSite(keys.serving("company", "client"), true).page("/", "Other");
        Session session =
            rig.sessions.open(rig.alice(app.url(), network.formatted("client"), STEPS))) {
      assertThat(session.page().innerText("body")).isEqualTo("Hello");
      assertThatThrownBy(() -> session.page().navigate(other.url()))
          .hasMessageContaining("net::ERR");
      assertThat(rig.failure(rig.alice(app.url(), CA, STEPS)))
          .hasMessageContaining("client certificate");
      assertThat(rig.failure(rig.alice(app.url(), network.formatted("wrong"), STEPS)))
          .hasMessageContaining("does not open");
    }
  }

  @Test
  void aGateIsPassedForTheAppAndItsApiOnly() {
    List<String> toldOthers = new CopyOnWriteArrayList<>();
    UnaryOperator<HttpHandler> gated =
        behind(basic("gate", "sesame-9"), new CopyOnWriteArrayList<>());
    try (TestSite app = app(new TestSite(), gated);
        TestSite api = app(new TestSite(), gated);
        TestSite other = app(new TestSite(), behind("nobody", toldOthers));
        Session session =
            rig.sessions.open(
                rig.alice(
                    app.url(), "api: '%s', network: { %s }".formatted(api.url(), GATE), STEPS))) {
      assertThat(session.page().innerText("body")).isEqualTo("Hello");
      assertThat(session.page().navigate(api.url()).status()).isEqualTo(200);
      catchThrowable(() -> session.page().navigate(other.url()));
      assertThat(toldOthers).containsOnly("");
      assertThat(rig.failure(rig.alice(app.url(), "", STEPS)))
          .hasMessageContaining("network.basic");
    }
  }

  @Test
  void aProxyCarriesTheLoginAndThePages() {
    UnaryOperator<HttpHandler> signed =
        next ->
            it -> {
              if (header(it, "Proxy-Authorization").equals(basic("me", "pw-of-proxy"))) {
                next.handle(it);
              } else {
                it.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=p");
                reply(it, 407, "text/plain", "Who?");
              }
            };
    try (TestSite unproxied = new TestSite();
        TestSite proxy = app(new TestSite(), signed)) {
      String via =
          "proxy: { url: '%s', username: me, password: 'plain:pw-of-proxy' }"
              .formatted(proxy.url());
      for (String more : List.of("", ", ca: company.crt")) {
        assertThat(rig.opened(rig.alice(unproxied.url(), "network: { " + via + more + " }", STEPS)))
            .isEqualTo("Hello");
      }
    }
  }

  @Test
  void aLoginByBasicSendsAWrongPasswordOnce() {
    List<String> sent = new CopyOnWriteArrayList<>();
    try (TestSite app =
            new TestSite()
                .on(
                    "/",
                    behind(basic("alice", PASSWORD), sent)
                        .apply(it -> reply(it, 200, "text/html", "Hello")));
        TestSite open = new TestSite().page("/", "Anyone")) {
      Account alice = rig.alice(app.url(), "", "login: basic\nverify: { get: '${app}/' }");
      assertThat(rig.opened(alice)).isEqualTo("Hello");
      Logins.of(rig.tokens).check(alice, FlowObserver.NONE, false);

      Account wrong = rig.alice(app.url(), "", "login: basic", "stale-password");
      assertThat(rig.failure(wrong).code()).isEqualTo(ErrorCode.BAD_CREDENTIALS);
      assertThat(rig.failure(wrong)).hasMessageContaining("will not be sent again");
      assertThat(sent).containsOnlyOnce(basic("alice", "stale-password"));
      assertThat(rig.failure(rig.alice(open.url(), "", "login: basic")))
          .hasMessageContaining("does not ask for HTTP Basic");
    }
  }

  @Test
  void aCaFileIsReadAsPeopleSaveItOrRefusedByName() throws Exception {
    String pem = Files.readString(folder.resolve("company.crt"));
    Files.writeString(
        folder.resolve("saved.pem"),
        "\ufeffBag Attributes\r\n"
            + Files.readString(folder.resolve("other.crt"))
            + pem.replace("\n", "\r\n"));
    Files.writeString(folder.resolve("cut.pem"), pem.substring(0, 200));
    try (TestSite app = app(new TestSite(keys.serving("company", "client"), false), it -> it)) {
      assertThat(
              rig.tokens
                  .freshLogin(rig.alice(app.url(), "network: { ca: saved.pem }", STEPS))
                  .cookies())
          .hasSize(1);
      for (String file : List.of("cut.pem", "missing.pem", "company.key")) {
        assertThatThrownBy(
                () ->
                    rig.tokens.freshLogin(
                        rig.alice(app.url(), "network: { ca: " + file + " }", STEPS)))
            .hasMessageContainingAll("The CA file", file);
      }
    }
  }

  private static TestSite app(TestSite site, UnaryOperator<HttpHandler> front) {
    return site.on(
            "/login",
            front.apply(
                it -> {
                  it.getResponseHeaders().add("Set-Cookie", "sid=in");
                  reply(it, 204, "text/plain", "");
                }))
        .on(
            "/",
            front.apply(
                it ->
                    reply(
                        it,
                        200,
                        "text/html",
                        header(it, "Cookie").equals("sid=in") ? "Hello" : "Who?")));
  }

  private static UnaryOperator<HttpHandler> behind(String authorization, List<String> sent) {
    return next ->
        it -> {
          sent.add(header(it, "Authorization"));
          if (header(it, "Authorization").equals(authorization)) {
            next.handle(it);
          } else {
            it.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"staff\"");
            reply(it, 401, "text/plain", "Who?");
          }
        };
  }
}
