package dev.usher.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.UsherException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginTest {
  @ParameterizedTest
  @CsvSource({
    "HTTPS://App.Example.COM:443/a?b#c, https://app.example.com, false",
    "http://user:pw@localhost:3000/, http://localhost:3000, true",
    "http://[::1]:80, http://[::1], true",
    "http://127.0.0.2, http://127.0.0.2, true",
    "http://127.0.0.1.example.com, http://127.0.0.1.example.com, false",
    "https://bücher.example, https://xn--bcher-kva.example, false"
  })
  void printsAsABrowserDoes(String url, String origin, boolean loopback) {
    assertThat(Origin.of(url)).hasToString(origin).isEqualTo(Origin.of(origin));
    assertThat(Origin.of(url).isLoopback()).isEqualTo(loopback);
  }

  @Test
  void refusesOtherSchemesWithoutEchoingThem() {
    assertThatThrownBy(() -> Origin.of("ftp://me:hunter2@example.com"))
        .isInstanceOf(UsherException.class)
        .hasMessageNotContaining("hunter2");
  }
}
