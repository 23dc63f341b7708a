package dev.usher.secret.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
  private static final String TOKEN = "f3A9x07QmZ12kkP5";

  private final Redactor redactor = new Redactor();

  /** What stands between « and » must go, and all else must stay. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /\nAuthorization: Bearer «x»\nAccept: */*",
        "  -   cookie: sid=«1»; theme=«dark»",
        "\u001b[2m    - x-api-key: «k»\u001b[22m",
        "Set-Cookie: sid=«1»; Path=/; HttpOnly",
        "sent Basic «YTpi0000» and failed",
        "https://bob:«pw»@host.test/a?page=2&access_token=«t»#id_token=«u»",
        "/cb?code=«f3A9x07QmZ12kkP5»&country_code=DE",
        "user%5Bpassword%5D=«a%26b»&otp=«1»&code=«123456»",
        "{\"user\":\"bob\",\"newPassword\":\"«a\\\"b\\\\»\",\"pin\":«1234»,\"token_type\":\"Bearer\"}",
        "{\"body\":\"{\\\"client_secret\\\":\\\"«a\\\\\\\"b»\\\",\\\"n\\\":\\\"1\\\"}\"}",
        "login {user: bob, password: «two words», remember: true}",
        "{password: '«x»'}",
        "Content-Disposition: form-data; name=\"password\"\r\n\r\n«x y»\r\n--b",
        "resolved to <input value=\"«x»\" type=\"password\"/> <input name=q value=shoes>",
        "<meta name=\"csrf-token\" content=\"«x»\">",
        "Call log:\n  - fill(\"«a\")b»\")\n  - attempting fill action",
        "  - elementHandle.type(\"«two\nlines»\")",
        "got «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln». Next",
        "cut «eyJhbGciOiJIUzI1NiJ9.eyJzdW»…",
        "Bearer%20«eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln»",
        "{\"code\":\"unexpected_response\",\"key\":\"sidebar.collapsed\",\"passed\":\"yes\"}",
        "The token has expired. Basic authentication needs a password.",
        "Access-Control-Allow-Credentials: true",
        "<input type=\"submit\" id=\"reset-password\" value=\"Reset\">"
      })
  void secretsShowByTheirPlace(String marked) {
    String expected = marked.replaceAll("«[^»]*»", Redactor.MASK);

    assertThat(redactor.text(marked.replaceAll("[«»]", ""))).isEqualTo(expected);
    assertThat(redactor.text(expected)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "1", "e", "admin", "true", "password", "200"})
  void shortSecretLeavesOtherTextAlone(String secret) {
    String text = "{\"role\":\"admin\",\"ok\":true,\"status\":200,\"type\":\"password\"} page=1";
    redactor.add(Secret.of(secret));

    assertThat(redactor.text(text)).isEqualTo(text);
    assertThat(redactor.text("password=" + secret)).isEqualTo("password=[redacted]");
  }

  @Test
  void oneTimeCodeIsMaskedOnlyAsAWholeWord() {
    redactor.add(Secret.of("493817"));

    assertThat(redactor.text("used 493817. q=a%20493817 order 74938170 at 12.493817"))
        .isEqualTo("used [redacted]. q=a%20[redacted] order 74938170 at 12.493817");
  }

  @Test
  void overlappingSecretsLeaveNoRemnant() {
    redactor.add(Secret.of("abcd-1234-efgh")).add(Secret.of("1234-efgh-5678"));

    assertThat(redactor.text("<abcd-1234-efgh-5678>")).isEqualTo("<[redacted]>");
  }

  @Test
  void htmlEscapesDoNotHideASecret() {
    redactor.add(Secret.of("R&D <it's> 42"));

    assertThat(redactor.text("<b>R&amp;D &lt;it&#39;s&gt; 42</b>")).isEqualTo("<b>[redacted]</b>");
  }

  @Test
  void storedValueIsAddedOnlyWhereItLooksGenerated() {
    redactor
        .addIfTokenLike(Secret.of("Europe/Berlin"))
        .addIfTokenLike(Secret.of("high-contrast-dark"))
        .addIfTokenLike(Secret.of("s%3Aq81Zk0Pw77Lm"))
        .addIfTokenLike(Secret.of("{\"auth\":{\"accessToken\":\"" + TOKEN + "\"},\"n\":\"Al\"}"));

    assertThat(redactor.text("Europe/Berlin high-contrast-dark Al s:q81Zk0Pw77Lm " + TOKEN))
        .isEqualTo("Europe/Berlin high-contrast-dark Al [redacted] [redacted]");
  }

  @Test
  void childKnowsItsParentsLaterSecretsButNotTheReverse() {
    Redactor child = redactor.child().add(Secret.of("child-0nly-1"));
    redactor.add(Secret.of(TOKEN));

    assertThat(child.text(TOKEN + " child-0nly-1")).isEqualTo("[redacted] [redacted]");
    assertThat(redactor.text("child-0nly-1")).isEqualTo("child-0nly-1");
  }

  @Test
  void jsonBodyStaysValidAndIsUntouchedWhenClean() {
    assertThat(
            redactor.body("{\"pin\": 12, \"form\": [{\"name\": \"password\", \"value\": \"x\"}]}"))
        .isEqualTo(
            "{\"pin\":\"[redacted]\",\"form\":[{\"name\":\"password\",\"value\":\"[redacted]\"}]}");
    assertThat(redactor.body("{ \"price\": 1.50 }")).isEqualTo("{ \"price\": 1.50 }");
  }

  @Test
  void exceptionKeepsItsTypesCodeAndStackButNoSecret() {
    redactor.add(Secret.of(TOKEN));
    IOException root = new IOException("sent " + TOKEN);
    UsherException failure =
        new UsherException(ErrorCode.UNREACHABLE, "No answer.", new UncheckedIOException(root));
    failure.addSuppressed(new IllegalStateException("Cookie: a=hush"));
    root.addSuppressed(failure);

    RuntimeException clean = redactor.exception(failure);

    StringWriter printed = new StringWriter();
    clean.printStackTrace(new PrintWriter(printed));
    assertThat(printed.toString()).doesNotContain(TOKEN, "hush").contains("UncheckedIOException");
    assertThat(clean).hasFieldOrPropertyWithValue("code", ErrorCode.UNREACHABLE);
    assertThat(clean.getStackTrace()).isEqualTo(failure.getStackTrace());
    assertThat(clean).rootCause().isInstanceOf(IOException.class).hasMessage("sent [redacted]");
  }

  @Test
  void cleanExceptionIsReturnedAsItIs() {
    RuntimeException failure = new IllegalStateException("plain", new IOException());

    assertThat(redactor.exception(failure)).isSameAs(failure);
  }

  /** A quadratic pattern would run into the test timeout on these, and a recursive one overflow. */
  @ParameterizedTest
  @ValueSource(
      strings = {"a", "\\", " ", "eyJ", "token=", "key:\"", "<input ", "://a:", "%20eyJ", "aB"})
  void longRepetitiveTextIsHandled(String unit) {
    redactor.add(Secret.of("a\\b\"c d%e-1"));
    String text = unit.repeat(300_000 / unit.length());

    redactor.addIfTokenLike(Secret.of(text.substring(0, 2_000)));
    assertThat(redactor.text(text + "\npassword=hush")).endsWith("password=[redacted]");
  }
}
