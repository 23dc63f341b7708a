package dev.usher.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.handoff.internal.OwnGateways;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @Test
  void listensOnLoopbackAndServesThePageUnderStrictHeaders() throws Exception {
    try (Gateway gateway = Gateway.builder().start()) {
      assertThat(gateway.publicUrl()).hasToString("http://127.0.0.1:" + gateway.port() + "/");
      assertThat(get(gateway, "/healthz").body()).isEqualTo("ok\n");

      HttpResponse<String> page = get(gateway, "/takeover");

      assertThat(page.body()).contains("Take over", "Hand back", "Decline");
      assertThat(page.headers().firstValue("Cache-Control")).contains("no-store");
      assertThat(page.headers().firstValue("Referrer-Policy")).contains("no-referrer");
      assertThat(page.headers().firstValue("Server")).isEmpty();
      assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
          .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
          .doesNotContain("unsafe");
    }
  }

  @Test
  void servesNothingButItsListedFilesAndEchoesNothing() throws Exception {
    try (Gateway gateway = Gateway.builder().start()) {
      HttpResponse<String> missing = get(gateway, "/takeover/PageFiles.class");

      assertThat(missing.statusCode()).isEqualTo(404);
      assertThat(missing.body()).isEqualTo("Not Found");
    }
  }

  @Test
  void pathPrefixWorksWhetherOrNotTheProxyStripsIt() throws Exception {
    try (Gateway gateway = Gateway.builder().publicUrl("https://App.example/a/b").port(0).start()) {
      assertThat(gateway.publicUrl()).hasToString("https://app.example/a/b/");
      assertThat(get(gateway, "/a/b/takeover/main.js").statusCode()).isEqualTo(200);
      assertThat(get(gateway, "/takeover/main.js").statusCode()).isEqualTo(200);
      assertThat(OwnGateways.serves("https://app.example:443/a//%62/takeover#x")).isTrue();
      assertThat(OwnGateways.serves("https://app.example/a/bank")).isFalse();
    }
    assertThat(OwnGateways.serves("https://app.example/a/b/takeover")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://usher.example",
        "https://me:s3cret@usher.example",
        "https://usher.example/?s3cret",
        "https://usher.example/#s3cret",
        "https://usher.example/s3cret%2Fx",
        "ftp://usher.example",
        "usher.example",
        "https:usher.example",
        "https://s3cret usher",
        ""
      })
  void unsafePublicUrlIsRefusedWithoutBeingQuoted(String url) {
    assertInvalid(() -> Gateway.builder().publicUrl(url));
  }

  @Test
  void portsAndAddressesThatCannotWorkAreRefused() {
    assertInvalid(() -> Gateway.builder().port(65_536));
    assertInvalid(() -> Gateway.builder().bindAddress("0.0.0.0").start());
    try (Gateway first = Gateway.builder().start()) {
      assertInvalid(() -> Gateway.builder().publicUrl(first.publicUrl()).start());
    }
  }

  private static void assertInvalid(ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageNotContaining("s3cret")
        .extracting("code")
        .hasToString("invalid_config");
  }

  private static HttpResponse<String> get(Gateway gateway, String path)
      throws IOException, InterruptedException {
    URI url = URI.create("http://127.0.0.1:" + gateway.port() + path);
    return HTTP.send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString());
  }
}
