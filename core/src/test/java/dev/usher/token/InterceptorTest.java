package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.usher.UsherException;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;

class InterceptorTest extends ShopFixture {
  @Test
  void callsToTheEnvCarryTheManagersToken() throws IOException {
    tokens.login(alice);

    assertThat(status(alice, shop.site.url("/me"))).isEqualTo(200);
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void anotherOriginGetsNoTokenAndCannotCauseALogin() throws IOException {
    List<String> seen = new CopyOnWriteArrayList<>();
    TestSite other = own(new TestSite());
    other.on(
        "/",
        exchange -> {
          seen.add(exchange.getRequestHeaders().getFirst("Authorization"));
          TestSite.reply(exchange, 401, "text/plain", "");
        });
    shop.site.on(
        "/away",
        exchange -> {
          exchange.getResponseHeaders().set("Location", other.url("/"));
          TestSite.reply(exchange, 302, "text/plain", "");
        });

    status(alice, other.url("/"));
    assertThat(shop.count("/login")).isZero();
    status(alice, shop.site.url("/away"));

    assertThat(seen).containsExactly(null, null);
    assertThat(shop.count("/me")).isZero();
  }

  @Test
  void aRevokedTokenIsRefreshedAndTheCallRepeated() throws IOException {
    tokens.login(alice);
    shop.revokeAccessTokens();

    assertThat(status(alice, shop.site.url("/me"))).isEqualTo(200);
    assertThat(shop.count("/refresh")).isOne();
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void anEndpointThatAlwaysAnswers401CausesNoStorm() throws IOException {
    shop.site.on("/me", exchange -> TestSite.reply(exchange, 401, "text/plain", ""));

    for (int i = 0; i < 5; i++) {
      assertThat(status(alice, shop.site.url("/me"))).isEqualTo(401);
    }
    assertThat(shop.count("/refresh")).isOne();
  }

  @Test
  void aFailedLoginIsAnIoException() {
    assertThatIOException()
        .isThrownBy(() -> status(env.user("dave"), shop.site.url("/me")))
        .withMessageStartingWith("human_required")
        .withCauseInstanceOf(UsherException.class);
  }

  private int status(Account account, String url) throws IOException {
    OkHttpClient client =
        new OkHttpClient.Builder().addInterceptor(tokens.interceptor(account)).build();
    try (var response = client.newCall(new okhttp3.Request.Builder().url(url).build()).execute()) {
      return response.code();
    }
  }
}
