package dev.usher.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.net.Origin;
import dev.usher.share.internal.relay.RelayClient;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginAskTest {
  private static final Origin APP = Origin.of("https://app.example.com");

  @Test
  void originsAreReadAsBrowsersPrintThem() {
    LoginAsk ask =
        LoginAsk.forOrigins(List.of(Origin.of("HTTPS://App.Example.com:443/x"), APP)).build();
    assertThat(ask.origins).containsExactly(APP);
    assertThat(ask.url).isEqualTo("https://app.example.com/");
  }

  @Test
  void whatTheExtensionWouldRefuseFailsAtOnce() {
    LoginAsk.Builder ask = LoginAsk.forOrigins(List.of(APP));
    assertInvalid(() -> LoginAsk.forOrigins(List.of()));
    assertInvalid(() -> LoginAsk.forOrigins(List.of(Origin.of("https://*.example.com"))));
    assertInvalid(() -> LoginAsk.forOrigins(List.of(Origin.of("https://example.com."))));
    assertInvalid(() -> ask.startAt(URI.create("https://other.example.com/login")));
    assertInvalid(() -> ask.startAt(URI.create("https://me:pw@app.example.com/")));
    assertInvalid(() -> ask.label("x".repeat(501)));
    assertInvalid(() -> ask.timeout(Duration.ZERO));
    assertInvalid(() -> ask.timeout(Duration.ofHours(25)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://relay.example", "https://me:pw@relay.example", "relay.example"})
  void relayMustBeHttpsOrLoopback(String address) {
    assertThatThrownBy(() -> RelayClient.address(URI.create(address)))
        .asString()
        .contains("invalid_config")
        .doesNotContain("pw@");
  }

  private static void assertInvalid(ThrowingCallable call) {
    assertThatThrownBy(call).asString().contains("invalid_argument");
  }
}
