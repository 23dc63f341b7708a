package dev.usher.adapters;

import static dev.usher.adapters.AdapterRig.HEAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.testing.TestSite;
import dev.usher.token.Attempt;
import dev.usher.token.Login;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.internal.TokenAccess;
import java.lang.reflect.Proxy;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What real servers do, and the parts of the format that are there for them. */
class ServerHabitsTest extends AdapterRigTest {
  private static final String POST =
      HEAD
          + """
          login:
            send:
              post: ${app}/in
              form: { p: "${password}" }
              follow: true
              then: [{ when: { status: 200 }, save: { got: SAVE }, done: true }]
          """;

  private static String saving(String place) {
    return POST.replace("SAVE", place);
  }

  @Test
  void aPostSaysWhereItComesFromAndAsksForABodyThatCanBeRead() {
    rig.answer("/in", 200, "ok")
        .load(saving("body").replace("follow: true", "headers: { Accept-Encoding: 'br, zstd' }"))
        .login();

    assertThat(rig.last().headers().getFirst("Origin")).isEqualTo(rig.site.url());
    assertThat(rig.last().headers().getFirst("Accept-Encoding")).isEqualTo("gzip");
  }

  @Test
  void aRedirectLoopGetsThePasswordThreeTimesAtMost() {
    rig.answer("/in", 307, "", "Location", "/in").load(saving("body"));

    assertThat(rig.failure().code()).isEqualTo(ErrorCode.UNEXPECTED_RESPONSE);
    assertThat(rig.paths()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<form action=/in><input name=q></form>",
        "<form method=post><button formmethod=get formaction=/in>Go</button></form>"
      })
  void submitNeverPutsACredentialInAUrl(String form) {
    rig.answer("/", 200, form).answer("/in", 200, "ok");
    rig.load(
            HEAD
                + """
                login:
                  page: { get: "${app}/", then: [{ goto: send }] }
                  send: { submit: form, form: { p: "${password}" }, then: [{ done: true }] }
                """)
        .login();

    assertThat(rig.last().uri()).hasToString("/in");
    assertThat(rig.last().form()).containsEntry("p", AdapterRig.PASSWORD);
  }

  @Test
  void aPageThatSendsItselfElsewhereIsHeldToTheEnvsOrigins() {
    try (TestSite other = new TestSite()) {
      rig.answer(
          "/in",
          200,
          "<form method=post action=%s><input type=hidden name=SAMLResponse value=x></form>"
              .formatted(other.url()));

      assertThat(rig.load(saving("body").replace("status: 200", "css: h1")).failure().code())
          .isEqualTo(ErrorCode.UNSAFE_DESTINATION);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          )]}',{"t": "a-1"}                  | "json:/t"                                         | a-1
          while(1);{"t": "a-1"}              | "json:/t"                                         | a-1
          <script>csrf = "a-1";</script>     | { pattern: 'csrf = "(.+?)"' }                     | a-1
          {"next": "/x?id=a%2Fb"}            | { from: "json:/next", pattern: "id=(.+)", decode: url } | a/b
          {"t": "YS0x"}                      | { from: "json:/t", decode: base64 }               | a-1
          {}                                 | "value:${base64:username:env}"                    | YWxpY2U6bG9jYWw=
          """)
  void saves(String body, String place, String expected) {
    assertThat(rig.answer("/in", 200, body).load(saving(place)).login().saved("got"))
        .contains(Secret.of(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"600", "6e2", "PT10M", "SECONDS", "MILLIS", "DATE"})
  void aLifeIsReadHoweverItIsSpelled(String spelling) {
    Instant end = Instant.now().plusSeconds(600);
    String life =
        spelling
            .replace("SECONDS", "" + end.getEpochSecond())
            .replace("MILLIS", "" + end.toEpochMilli())
            .replace("DATE", end.toString());

    Login login =
        rig.answer("/in", 200, life)
            .load(saving("body") + "expires: { seconds: '${got}' }")
            .login();

    assertThat(login.expiresAt()).isBetween(end.minusSeconds(2), Instant.now().plusSeconds(601));
  }

  @Test
  void aCookieIsMadeFromSavedValuesAndLandingUsesThem() {
    String more =
        "inject: [{ cookies: { auth: '${got}', on: { value: 1, path: /ui } } }]\nlanding: /?user=${username}&s=${got}";

    Login login = rig.answer("/in", 200, "a&1").load(saving("body") + more).login();

    assertThat(login.state().cookies())
        .map(it -> it.name() + "=" + it.value().reveal() + " " + it.path())
        .containsExactlyInAnyOrder("auth=a&1 /", "on=1 /ui");
    assertThat(rig.adapter().landing(login)).contains("/?user=alice&s=a%261");
    assertThat(rig.answer("/in", 200, "a;b").failure()).hasMessageContaining("no browser keeps");
  }

  @Test
  void identityIsReadFromTheAnswerToVerify() {
    String file = saving("body") + "identity: json:/who\n";
    rig.answer("/in", 200, "ok").load(file + "verify: { get: '${app}/me' }");
    Login login = rig.login();
    Attempt attempt =
        (Attempt)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Attempt.class},
                (self, method, arguments) -> rig.account());
    Step.Send verify = (Step.Send) rig.adapter().verify(attempt, login).orElseThrow();

    Step named = verify.flow().next(Response.of(200, "{\"who\": \"u-7\"}"));

    assertThat(TokenAccess.get().result((Step.Done) named).identity()).isEqualTo("u-7");
    assertThat(verify.flow().next(Response.of(200, "{}"))).isInstanceOf(Step.Fail.class);
    assertThatThrownBy(() -> rig.load(file)).hasMessageContaining("Add a verify");
  }
}
