package dev.usher.state.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.IndexedDatabase;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class StateJsonTest {
  @Test
  void everyKindOfStateSurvivesTheStore() throws IOException {
    Origin app = Origin.of("https://app.example.test:8443");
    BrowserState state =
        BrowserState.builder()
            .cookie(Cookie.builder("sid", Secret.of("\"a b\""), "app.example.test").build())
            .cookie(
                Cookie.builder("chip", Secret.of(""), ".example.test")
                    .path("/shop")
                    .expires(Instant.parse("2040-01-01T00:00:00.25Z"))
                    .httpOnly(true)
                    .secure(true)
                    .sameSite(Cookie.SameSite.NONE)
                    .partition(new Cookie.Partition("https://top.test", true))
                    .build())
            .localStorage(app, "token", Secret.of("t0k 🔑"))
            .sessionStorage(app, "", Secret.of("{}"))
            .header(app, "Authorization", Secret.of("Bearer t0k"))
            .indexedDb(app, new IndexedDatabase("auth", 3, Secret.of("[]")))
            .build();

    String stored = StateJson.write(state).toString();

    assertThat(StateJson.read(new ObjectMapper().readTree(stored))).isEqualTo(state);
    assertThat(state.toString() + state.cookies() + state.headers(app))
        .doesNotContain("t0k", "a b");
  }
}
