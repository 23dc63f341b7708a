package dev.usher.adapters;

import static dev.usher.adapters.AdapterRig.HEAD;
import static dev.usher.adapters.AdapterRig.PASSWORD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.template.Pkce;
import dev.usher.secret.Secret;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.token.Login;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flows against providers that behave in ways that Keycloak does not. */
class OAuthTest extends AdapterRigTest {
  private static final String DISCOVERY = "/.well-known/openid-configuration";
  private static final String PASSWORD_GRANT = HEAD + "oauth: { flow: password, clientId: cli }";
  private static final String CODE_FLOW =
      HEAD.replace("{ password", "{ totp: 'plain:" + RealApp.TOTP_SEED + "', password")
          + "oauth: { flow: code, clientId: spa, redirectUri: 'shop:/cb' }";
  private static final String ASKS_PASSWORD =
      "<form method=post action=/password><input name=login><input type=password name=p></form>";

  @BeforeEach
  void serve() {
    discovery(rig.site.url());
    rig.answer("/token", 200, "{\"access_token\":\"access-1\",\"refresh_token\":\"refresh-1\"}");
  }

  private void discovery(String issuer) {
    rig.answer(
        DISCOVERY,
        200,
        """
        {"issuer": "%s/", "token_endpoint": "%s/token", "authorization_endpoint": "%<s/authorize"}
        """
            .formatted(issuer, rig.site.url()));
  }

  @Test
  void clientSecretGoesAsBasicOrInTheBody() {
    String file =
        HEAD.replaceFirst("(?s)users.*", "")
            + """
            oauth:
              flow: client_credentials
              tokenUrl: ${api}/token
              clientId: "a:b"
              clientSecret: plain:s&t
              scope: [read, write]
              parameters: { audience: "${env}" }
            """;

    assertThat(rig.load(file).login().bearer()).contains(Secret.of("access-1"));
    assertThat(rig.paths()).containsExactly("/token");
    assertThat(rig.last().headers().getFirst("Authorization"))
        .isEqualTo("Basic " + Base64.getEncoder().encodeToString("a%3Ab:s%26t".getBytes(UTF_8)));
    assertThat(rig.last().form())
        .isEqualTo(
            Map.of("grant_type", "client_credentials", "scope", "read write", "audience", "local"));

    rig.load(file + "  clientAuth: post").login();
    assertThat(rig.last().headers()).doesNotContainKey("Authorization");
    assertThat(rig.last().form()).containsEntry("client_secret", "s&t");
  }

  @Test
  void refreshTokenIsKeptWhenTheProviderSendsNoNewOne() {
    rig.load(PASSWORD_GRANT);
    rig.site.on(
        "/token",
        exchange -> {
          rig.answer("/token", 200, "{\"access_token\":\"access-2\"}");
          TestSite.reply(
              exchange,
              200,
              "application/json",
              "{\"access_token\":\"a\",\"refresh_token\":\"r\"}");
        });

    Login login = rig.check();

    assertThat(rig.last().form()).containsEntry("refresh_token", "r");
    assertThat(login.bearer()).contains(Secret.of("access-2"));
    assertThat(login.saved("refresh_token")).contains(Secret.of("r"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          400 | {"error":"invalid_grant"}                                       | BAD_CREDENTIALS
          400 | {"error":"invalid_grant","error_description":"User is locked"}  | LOCKED
          403 | {"error":"mfa_required"}                                        | HUMAN_REQUIRED
          400 | {"error":"invalid_grant","error_description":"AADSTS50076: x"}  | HUMAN_REQUIRED
          400 | {"error":"invalid_grant","error_description":"AADSTS50126: x"}  | BAD_CREDENTIALS
          401 | {"error":"invalid_client"}                                      | UNEXPECTED_RESPONSE
          500 | {"error":"invalid_grant"}                                       | UNEXPECTED_RESPONSE
          200 | <p>Welcome to the proxy                                         | UNEXPECTED_RESPONSE
          """)
  void refusalGetsItsCode(int status, String body, ErrorCode code) {
    assertThat(rig.answer("/token", status, body).load(PASSWORD_GRANT).failure().code())
        .isEqualTo(code);
    assertThat(rig.paths()).containsExactly(DISCOVERY, "/token");
  }

  @Test
  void documentOfAnotherIssuerGetsNoPassword() {
    discovery("https://other.example.com");

    assertThat(rig.load(PASSWORD_GRANT).failure()).hasMessageContaining("another issuer");
    assertThat(rig.paths()).containsExactly(DISCOVERY);
  }

  @Test
  void namePasswordAndMaskedCodeMayBeAskedOnePageEach() {
    rig.answer("/authorize", 302, "", "Location", "/start");
    rig.answer("/start", 200, "<form method=post action=/name><input type=email name=id></form>");
    rig.answer("/name", 200, "<form action=/password><input type=password name=user_pw></form>");
    rig.answer("/password", 200, "<form action=/code><input type=password name=passcode></form>");
    rig.answer("/code", 302, "", "Location", "/back");
    rig.site.on(
        "/back",
        exchange -> {
          String state = rig.received.get(1).query().get("state");
          exchange.getResponseHeaders().set("Location", "shop:/cb?code=c%2B1&state=" + state);
          exchange.sendResponseHeaders(302, -1);
        });

    assertThat(rig.load(CODE_FLOW).login().bearer()).contains(Secret.of("access-1"));

    assertThat(rig.received.get(3).form()).isEqualTo(Map.of("id", "alice"));
    assertThat(rig.received.get(4).form()).isEqualTo(Map.of("user_pw", PASSWORD));
    assertThat(rig.received.get(5).body()).matches("passcode=\\d{6}");
    assertThat(rig.last().form()).containsEntry("code", "c+1");
    assertThat(Pkce.challenge(Secret.of(rig.last().form().get("code_verifier"))))
        .isEqualTo(rig.received.get(1).query().get("code_challenge"));
  }

  @Test
  void codeWithAnotherStateIsNotExchanged() {
    rig.answer("/authorize", 302, "", "Location", "shop:/cb?code=c&state=other");

    assertThat(rig.load(CODE_FLOW).failure()).hasMessageContaining("state of another request");
    assertThat(rig.paths()).doesNotContain("/token");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ASKS_PASSWORD + "| BAD_CREDENTIALS",
        "<h1>Allow access?</h1><form><button name=yes></form> | HUMAN_REQUIRED",
        "<form><input type=password name=a><input type=password name=b></form> | HUMAN_REQUIRED",
        "<img id=qr-code><form><input name=totp></form> | HUMAN_REQUIRED",
        "<h1>Your profile</h1><form><input type=email name=e></form> | HUMAN_REQUIRED"
      })
  void pageAfterThePasswordIsNeverSentItAgain(String page, ErrorCode code) {
    rig.answer("/authorize", 200, ASKS_PASSWORD).answer("/password", 200, page);

    UsherException failure = rig.load(CODE_FLOW).failure();

    assertThat(failure.code()).isEqualTo(code);
    assertThat(rig.paths()).containsExactly(DISCOVERY, "/authorize", "/password");
  }

  @Test
  void theCodeFlowPressesTheLoginButtonAndReadsAFormPost() {
    rig.answer(
        "/authorize",
        200,
        "<form method=post action=/no><input name=login><input type=password name=p>"
            + "<button name=button value=login formaction=/password>In</button><button name=button value=cancel>Cancel</button></form>");
    rig.site.on(
        "/password",
        exchange -> {
          String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          TestSite.reply(
              exchange,
              sent.endsWith("&button=login") ? 200 : 400,
              "text/html",
              "<form method=post action=/cb><input type=hidden name=code value=c-1><input type=hidden name=state value='%s'></form>"
                  .formatted(rig.last().query().get("state")));
        });

    rig.load(CODE_FLOW.replace("shop:/cb", "${app}/cb")).login();

    assertThat(rig.last().form()).containsEntry("code", "c-1");
    assertThat(rig.last().headers()).as("at the token endpoint").doesNotContainKey("Origin");
  }

  @Test
  void aFormThatAppearsTwiceIsStillARefusal() {
    rig.answer("/authorize", 200, ASKS_PASSWORD.repeat(2))
        .answer("/password", 200, ASKS_PASSWORD.repeat(2));

    assertThat(rig.load(CODE_FLOW).failure().code()).isEqualTo(ErrorCode.BAD_CREDENTIALS);
    assertThat(rig.paths()).containsOnlyOnce("/password");
  }

  @Test
  void anIssuerForAllTenantsHasAPlaceholder() {
    rig.answer(
        "/common" + DISCOVERY,
        200,
        "{\"issuer\": \"%s/{tenantid}\", \"token_endpoint\": \"%<s/token\"}"
            .formatted(rig.site.url()));

    assertThat(
            rig.load(PASSWORD_GRANT.replace("cli }", "cli, issuer: '${app}/common' }"))
                .login()
                .bearer())
        .isPresent();
  }
}
