import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Page;
import dev.usher.adapters.Adapters;
import dev.usher.junit.LoggedIn;
import dev.usher.state.Cookie;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Path;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.mockwebserver.MockResponse;
import okhttp3.mockwebserver.MockWebServer;
import org.junit.jupiter.api.Test;

class ApiClientTest {
  @Test
  void opensTheRealApp(@LoggedIn(user = "alice", path = "/user/settings") Page page) {
    assertThat(page.locator("#username")).hasValue("alice");
  }

  @Test
  void callsAMockWithItsToken(@LoggedIn TokenManager tokens)
      throws IOException, InterruptedException {
    try (MockWebServer api = new MockWebServer()) {
      api.enqueue(
          new MockResponse()
              .setBody("{\"token\": \"abc\"}")
              .addHeader("Set-Cookie", "sid=1; SameSite=Strict"));
      api.enqueue(new MockResponse());
      Account alice =
          Adapters.loader()
              .app("mock", api.url("/").toString())
              .load(Path.of("api.yaml"))
              .env("mock")
              .user("alice");
      OkHttpClient client =
          new OkHttpClient.Builder().addInterceptor(tokens.interceptor(alice)).build();

      client.newCall(new Request.Builder().url(api.url("/orders")).build()).execute().close();

      assertEquals("/login", api.takeRequest().getPath());
      assertEquals("Bearer abc", api.takeRequest().getHeader("Authorization"));
      assertEquals(Cookie.SameSite.STRICT, tokens.login(alice).cookies().get(0).sameSite());
    }
  }
}
