package dev.usher.adapters;

import static dev.usher.adapters.AdapterRig.HEAD;
import static dev.usher.adapters.AdapterRig.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.template.Pkce;
import dev.usher.secret.Secret;
import dev.usher.token.Login;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest extends AdapterRigTest {
  private static final String PAGE_THEN_SUBMIT =
      """
      login:
        page: { get: "${app}/login", then: [{ goto: send }] }
        send:
          submit: "%s"
          form: { user: "${username}", pass: "${password}" }
          then: [{ done: true }]
      """;

  @Test
  void passwordArrivesAsTypedInJsonFormAndQuery() throws Exception {
    rig.answer("/json", 200, "{}").answer("/form", 200, "{}");
    rig.load(
            HEAD
                + """
                login:
                  one:
                    post: ${api}/json?p=${password}&back=${app.origin}/cb
                    json: { "${username}": { pass: "${password}" }, n: 1.50, pin: 007, s: "1", b: true, z: null }
                    then: [{ goto: two }]
                  two:
                    post: ${api}/form
                    form: { "${username}": "${password}", literal: "$${password}", pin: 007 }
                    headers: { "X-${username}": "${env}" }
                    then: [{ done: true }]
                """)
        .login();

    AdapterRig.Received first = rig.received.get(0);
    JsonNode json = new ObjectMapper().readTree(first.body());
    assertThat(json.at("/alice/pass").textValue()).isEqualTo(PASSWORD);
    assertThat(first.body())
        .endsWith("\"n\":1.50,\"pin\":\"007\",\"s\":\"1\",\"b\":true,\"z\":null}");
    assertThat(first.query()).isEqualTo(Map.of("p", PASSWORD, "back", rig.site.url("/cb")));
    assertThat(rig.last().form())
        .isEqualTo(Map.of("alice", PASSWORD, "literal", "${password}", "pin", "007"));
    assertThat(rig.last().headers().getFirst("X-alice")).isEqualTo("local");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          status: 302                            | true
          status: ["200", 302]                   | true
          status: 200                            | false
          location: "/next*"                     | true
          location: "${app}/next?a=*"            | true
          location: "*/ne*t?a=1"                 | true
          location: "/next"                      | false
          location: "/next?a=1*1"                | false
          url: "*/in"                            | true
          url: "*/next"                          | false
          json: { /ok: True, /n: 2.0 }           | true
          json: { /user/name: "${username}" }    | true
          json: { /gone: null, /nothing: null }  | true
          json: { /ok: false }                   | false
          json: { /ok: null }                    | false
          has: /user/name                        | true
          has: /nothing                          | false
          text: alice                            | true
          text: Alice                            | false
          css: b                                 | true
          css: i                                 | false
          status: 302, has: /gone                | false
          """)
  void conditionsMatchAsDocumented(String when, boolean matches) {
    String body =
        "{\"ok\":true,\"n\":2,\"nothing\":null,\"user\":{\"name\":\"alice\"},\"h\":\"<b>\"}";
    rig.answer("/in", 302, body, "Location", "/next?a=1");
    rig.load(
        HEAD
            + """
            login:
              in:
                get: ${app}/in
                then: [{ when: { %s }, fail: locked }, { fail: human_required }]
            """
                .formatted(when));

    assertThat(rig.failure().code())
        .isEqualTo(matches ? ErrorCode.LOCKED : ErrorCode.HUMAN_REQUIRED);
  }

  @Test
  void savesFromEveryPartOfAResponse() {
    String html =
        "<h1> Hello\n you </h1><a href='x@y' data-id=7></a><script id=s>{\"a\":1}</script>";
    rig.answer("/in", 302, html, "Location", "app:/cb?c=a%2Bb+%&d#c=no", "Set-Cookie", "sid=s%3A1");
    Login login =
        rig.load(
                HEAD
                    + """
                    login:
                      in:
                        get: ${app}/in
                        then:
                          - done: true
                            save: { all: body, h: "css:h1", id: "css:a[href='x@y']@data-id", s: "css:#s",
                              to: "header:location", c: "query:c", sid: "cookie:sid", none?: "json:/x" }
                    """)
            .login();

    assertThat(login.saved())
        .containsOnly(
            entry("all", Secret.of(html)),
            entry("h", Secret.of("Hello you")),
            entry("id", Secret.of("7")),
            entry("s", Secret.of("{\"a\":1}")),
            entry("to", Secret.of("app:/cb?c=a%2Bb+%&d#c=no")),
            entry("c", Secret.of("a+b %")),
            entry("sid", Secret.of("s%3A1")));
  }

  @Test
  void missingValueToSaveIsNamed() {
    rig.answer("/in", 200, "{}")
        .load(
            HEAD
                + """
                login:
                  in: { get: "${app}/in", then: [{ save: { token: "json:/token" }, done: true }] }
                """);

    UsherException failure = rig.failure();
    assertThat(failure.code()).isEqualTo(ErrorCode.UNEXPECTED_RESPONSE);
    assertThat(failure).hasMessageContainingAll("usher.yaml:8", "no json:/token to save as token");
  }

  @Test
  void savedLinkIsFollowedAndOtherSavedValuesStayInTheirSegment() {
    rig.answer("/in", 200, "{\"next\":\"/a?x=1\",\"id\":\"../b?c\"}").answer("/a", 200, "{}");
    rig.answer("/item/../b?c", 200, "{}");
    rig.load(
            HEAD
                + """
                login:
                  in:
                    get: ${app}/in
                    then: [{ save: { next: "json:/next", id: "json:/id" }, goto: alone }]
                  alone: { get: "${next}", then: [{ goto: joined }] }
                  joined: { get: "${app}${next}", then: [{ goto: segment }] }
                  segment: { get: "${app}/item/${id}", then: [{ done: true }] }
                """)
        .login();

    assertThat(rig.received)
        .extracting(request -> request.uri().toString())
        .containsExactly("/in", "/a?x=1", "/a?x=1", "/item/..%2Fb%3Fc");
  }

  @Test
  void submitSendsWhatABrowserWould() {
    rig.answer(
        "/login",
        200,
        """
        <form action=/search><input name=q></form>
        <form id=f action="in?a=1&amp;b=2">
          <input type=hidden name=csrf value="x&amp;y"><input name=user value=old>
          <input type=password name=pass><input name=off value=1 disabled>
          <input type=checkbox name=keep checked><input type=checkbox name=spam>
          <select name=lang><option>en<option selected>de</select>
          <input type=submit name=cancel value=Cancel><button id=go name=do value=in>In</button>
        </form><input form=f type=hidden name=outside value=2>
        """);
    rig.answer("/in", 200, "{}").load(HEAD + PAGE_THEN_SUBMIT.formatted("#go")).login();

    AdapterRig.Received sent = rig.last();
    assertThat(sent.method() + " " + sent.uri()).isEqualTo("POST /in?a=1&b=2");
    assertThat(sent.form())
        .isEqualTo(
            Map.of(
                "csrf", "x&y", "user", "alice", "pass", PASSWORD, "keep", "on", "lang", "de", "do",
                "in", "outside", "2"));
    assertThat(sent.headers().getFirst("Referer")).isEqualTo(rig.site.url("/login"));
    assertThat(sent.headers().getFirst("Origin")).isEqualTo(rig.site.url());
  }

  @Test
  void missingFormIsAnUnexpectedResponse() {
    rig.answer("/login", 200, "<p>Down for repairs")
        .load(HEAD + PAGE_THEN_SUBMIT.formatted("form"));

    UsherException failure = rig.failure();
    assertThat(failure.code()).isEqualTo(ErrorCode.UNEXPECTED_RESPONSE);
    assertThat(failure).hasMessageContaining("login.send: the last page has no such form");
  }

  @Test
  void passwordFollowsAFormToAnotherOriginOnlyIfTheFileNamesIt() {
    try (AdapterRig other = new AdapterRig(folder.resolve("other"))) {
      other.answer("/in", 200, "{}");
      rig.answer("/login", 200, "<form method=post action='" + other.site.url("/in") + "'></form>");
      String file = HEAD + PAGE_THEN_SUBMIT.formatted("form");

      assertThat(rig.load(file).failure().code()).isEqualTo(ErrorCode.UNSAFE_DESTINATION);
      assertThat(other.received).isEmpty();

      rig.load(file.replace("{ app:", "{ loginOrigins: " + other.site.url() + ", app:")).login();
      assertThat(other.last().form()).containsEntry("pass", PASSWORD);
    }
  }

  @Test
  void rulesThatLoopNeverSendThePasswordTwice() {
    rig.answer("/in", 200, "{}")
        .load(
            HEAD
                + """
                login:
                  in: { post: "${app}/in", form: { p: "${password}" }, then: [{ goto: in }] }
                """);

    assertThat(rig.failure().code()).isEqualTo(ErrorCode.BAD_CREDENTIALS);
    assertThat(rig.received).hasSize(1);
  }

  @Test
  void pkceAndRandomHoldForOneAttemptOnly() {
    rig.answer("/in", 200, "{}")
        .load(
            HEAD
                + """
                login:
                  a: { get: "${app}/in?r=${random}&c=${pkce.challenge}", then: [{ goto: b }] }
                  b: { get: "${app}/in?r=${random}&v=${pkce.verifier}", then: [{ done: true }] }
                """);
    rig.login();
    rig.login();

    Map<String, String> a = rig.received.get(0).query();
    Map<String, String> b = rig.received.get(1).query();
    assertThat(a.get("c")).isEqualTo(Pkce.challenge(Secret.of(b.get("v"))));
    assertThat(a.get("r")).isEqualTo(b.get("r"));
    assertThat(rig.last().query().values()).doesNotContainAnyElementsOf(b.values());
  }

  @Test
  void challengeIsThatOfRfc7636() {
    assertThat(Pkce.challenge(Secret.of("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")))
        .isEqualTo("E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
  }

  @Test
  void checkHearsWhichRuleMatchedAndWhyOthersDidNot() {
    rig.answer("/a", 200, "{}").answer("/b", 418, "{}");
    rig.load(
        HEAD
            + """
            login:
              a: { get: "${app}/a", then: [{ goto: b }] }
              b:
                get: ${app}/b
                then:
                  - { when: { status: 418, has: /token }, done: true }
                  - { when: { status: [401, 403] }, fail: bad_credentials }
            """);

    assertThatThrownBy(rig::check).hasMessageContaining("usher.yaml:9: login.b: no rule matches");
    assertThat(rig.notes)
        .containsExactly(
            "matched line 8 (always) -> goto b",
            "tried line 12 (status: 418, has: /token) -> done; not met: has: /token",
            "tried line 13 (status: [401, 403]) -> fail bad_credentials; not met: status: [401, 403]");
  }

  @Test
  void refreshLaysNewValuesOverOldAndVerifyUsesThem() {
    rig.answer("/in", 200, "{\"a\":\"access-1\",\"r\":\"refresh-1\"}", "Set-Cookie", "sid=1");
    rig.answer("/renew", 200, "{\"a\":\"access-2\"}").answer("/me", 200, "{\"user\":\"alice\"}");
    String file =
        HEAD
            + """
            login:
              in:
                post: ${app}/in
                then: &keep [{ save: { token: "json:/a", refresh?: "json:/r" }, done: true }]
            refresh:
              renew: { post: "${app}/renew", form: { r: "${refresh}" }, then: *keep }
            bearer: ${token}
            verify: { get: "${app}/me", headers: { X-Token: "${token}" }, when: { has: /user } }
            """;
    Login login = rig.load(file).check();

    assertThat(rig.paths()).containsExactly("/in", "/me", "/renew", "/me");
    assertThat(rig.received.get(2).form()).containsEntry("r", "refresh-1");
    assertThat(rig.last().headers().getFirst("X-Token")).isEqualTo("access-2");
    assertThat(rig.last().headers().getFirst("Cookie")).isEqualTo("sid=1");
    assertThat(login.bearer()).contains(Secret.of("access-2"));
    assertThat(login.saved("refresh")).contains(Secret.of("refresh-1"));

    rig.answer("/me", 200, "{}");
    assertThatThrownBy(rig::check).hasMessageContaining("verify expects has: /user");
  }

  @Test
  void environmentVariableThatIsNamedLikeASecretStaysOutOfErrors() {
    rig.environment.put("SHOP_TOKEN", "tok-0123456789");
    rig.load(
        HEAD
            + """
            login:
              in: { get: "${app}/in/${os.SHOP_TOKEN}", then: [{ when: { status: 200 }, done: true }] }
            """);

    assertThat(rig.failure()).hasMessageContaining("/in/").hasMessageNotContaining("0123456789");
  }

  @ParameterizedTest
  @CsvSource({"'username: env:USHER_UNSET, ', ${username}", "'', ${os.USHER_UNSET}"})
  void unsetEnvironmentVariableIsNamedAndNeverSent(String userKey, String field) {
    rig.answer("/in", 200, "{}")
        .load(
            HEAD.replace("password:", userKey + "password:")
                + """
                login:
                  in: { post: "${app}/in", form: { f: "%s" }, then: [{ done: true }] }
                """
                    .formatted(field));

    assertThat(rig.failure()).hasMessageContaining("needs the environment variable USHER_UNSET");
    assertThat(rig.received).isEmpty();
  }

  @Test
  void namedSecretIsSentLikeAPassword() {
    rig.answer("/in", 200, "{}")
        .load(
            HEAD.replace("{ password:", "{ secrets: { pin: 'plain:0042' }, password:")
                + """
                login:
                  in: { post: "${app}/in", form: { pin: "${secret.pin}" }, then: [{ done: true }] }
                """)
        .login();

    assertThat(rig.last().body()).isEqualTo("pin=0042");
  }

  @Test
  void ticketSavedOnTheWayIsNotInALaterStepsError() {
    String ticket = "9f3Kq7Zx41LmB8v2Wc";
    rig.answer("/start", 200, "{\"t\":\"" + ticket + "\"}");
    rig.load(
        HEAD
            + """
            login:
              one: { get: "${app}/start", then: [{ save: { t: "json:/t" }, goto: two }] }
              two: { get: "${app}/mfa/${t}", then: [{ when: { status: 200 }, done: true }] }
            """);

    assertThat(rig.failure())
        .hasMessageContaining("/mfa/[redacted]")
        .hasMessageNotContaining(ticket);
  }
}
