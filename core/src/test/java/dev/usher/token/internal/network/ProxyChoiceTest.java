package dev.usher.token.internal.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.net.Origin;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxyChoiceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://app.corp.test      | other.test            | 3128
          http://app.corp.test       | other.test            | 8080
          https://app.corp.test      | a.test, .CORP.test    |
          https://app.corp.test      | *                     |
          https://app.corp.test:8443 | corp.test:443         | 3128
          https://192.0.2.7          | 192.0.2.0/24          |
          https://192.0.2.7          | 192.0.2.70            | 3128
          https://tenant.localhost   | other.test            |
          """)
  void theVariablesChooseTheProxy(String url, String exceptions, Integer port) {
    var choice =
        new ProxyChoice(
            Map.of(
                "HTTPS_PROXY",
                "proxy.test:3128",
                "http_proxy",
                "http://me:pw@proxy.test:8080/",
                "NO_PROXY",
                exceptions));

    assertThat(choice.forOrigin(Origin.of(url)).map(it -> it.address().getPort()).orElse(null))
        .isEqualTo(port);
  }

  @Test
  void aMalformedVariableIsNamedAndNotQuoted() {
    var choice = new ProxyChoice(Map.of("https_proxy", "ftp://me:hunter2@proxy.test"));

    assertThatThrownBy(() -> choice.forOrigin(Origin.of("https://app.test")))
        .hasMessageContaining("HTTPS_PROXY")
        .hasMessageNotContaining("hunter2");
  }
}
