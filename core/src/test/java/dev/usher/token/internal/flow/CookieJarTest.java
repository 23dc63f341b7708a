package dev.usher.token.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.state.Cookie;
import dev.usher.testing.MovableClock;
import java.time.Duration;
import java.util.List;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CookieJarTest {
  private static final HttpUrl APP = HttpUrl.get("https://app.example.com/");

  private final MovableClock clock = new MovableClock();
  private final CookieJar jar = new CookieJar(List.of(), APP.toString(), clock);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://127.0.0.1:1/        | a=1; Secure               | http://127.0.0.1:2/    | a=1
          http://example.com/        | a=1; Secure               | https://example.com/   |
          https://example.com/       | a=1; Secure               | http://example.com/    |
          https://example.com/       | a="x y,%2F=é"             | https://example.com/   | a="x y,%2F=é"
          https://example.com/       | a=1                       | https://b.example.com/ |
          https://a.example.com/     | a=1; Domain=example.com   | https://b.example.com/ | a=1
          https://example.com/       | a=1; Domain=example.com   | https://badexample.com |
          https://example.com/       | a=1; Domain=example.org   | https://example.org/   |
          https://shop.co.uk/        | a=1; Domain=co.uk         | https://bank.co.uk/    |
          https://example.com/in/now | a=1                       | https://example.com/in | a=1
          https://example.com/       | a=1; Path=/in             | https://example.com/ink|
          https://example.com/       | __Host-a=1; Path=/        | https://example.com/   |
          https://example.com/       | a=1; SameSite=None        | https://example.com/   |
          https://example.com/       | no pair                   | https://example.com/   |
          """)
  void sendsWhatABrowserWould(String from, String setCookie, String to, String expected) {
    jar.accept(HttpUrl.get(from), setCookie);

    assertThat(jar.header(HttpUrl.get(to))).isEqualTo(expected == null ? "" : expected);
  }

  @Test
  void laterCookiesReplaceAndDeleteEarlierOnes() {
    List.of("a=1", "b=1", "c=1", "d=1; Max-Age=60", "a=2", "b=; Max-Age=0")
        .forEach(header -> jar.accept(APP, header));
    jar.accept(APP, "c=; Expires=Thu, 01 Jan 1970 00:00:00 GMT");
    assertThat(jar.header(APP)).isEqualTo("a=2; d=1");

    clock.advance(Duration.ofSeconds(60));
    assertThat(jar.header(APP)).isEqualTo("a=2");
  }

  @Test
  void keepsAttributesAndThePartition() {
    jar.accept(
        HttpUrl.get("https://id.example.org/"),
        "a=1; Secure; HttpOnly; SameSite=None; Partitioned");

    Cookie cookie = jar.cookies().get(0);
    assertThat(cookie.httpOnly()).isTrue();
    assertThat(cookie.sameSite()).isEqualTo(Cookie.SameSite.NONE);
    assertThat(cookie.expires()).isEmpty();
    assertThat(cookie.partition()).contains(new Cookie.Partition("https://example.com", true));
  }
}
