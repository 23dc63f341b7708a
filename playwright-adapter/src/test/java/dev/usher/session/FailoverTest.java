package dev.usher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.testing.MovableClock;
import dev.usher.testing.PlaywrightServer;
import dev.usher.testing.TestSite;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class FailoverTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static PlaywrightServer server(Path scratch) {
    return new PlaywrightServer(
        DriverFiles::command, BrowserFinder.find(true).orElse(null), scratch);
  }

  private static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageNotContaining("s3cret")
        .hasNoCause()
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  @Test
  void deadServerCostsOnlyItsOwnSessionsAndIsUsedAgainWhenItReturns(@TempDir Path scratch) {
    MovableClock clock = new MovableClock();
    try (PlaywrightServer one = server(scratch);
        PlaywrightServer two = server(scratch);
        SessionManager sessions =
            SessionManager.builder()
                .browsers(
                    Browsers.anyOf(
                        Browsers.playwrightServer(one.url()), Browsers.playwrightServer(two.url())))
                .clock(clock)
                .warmPool(0)
                .idleTimeout(Duration.ZERO)
                .build()) {
      Session onOne = sessions.open();
      Session onTwo = sessions.open();

      one.kill();

      await().atMost(PATIENCE).until(onOne::isClosed);
      assertFails(ErrorCode.BROWSER_UNAVAILABLE, onOne::page);
      Session diverted = sessions.open();
      assertThat(List.of(onTwo, diverted)).allMatch(each -> each.page().evaluate("1").equals(1));

      one.restart();
      sessions.open().close();
      assertThat(one.hasBrowser()).as("tried while it should rest").isFalse();
      clock.advance(Duration.ofMinutes(1));
      sessions.open().close();
      await().atMost(PATIENCE).until(one::hasBrowser);
      two.kill();

      await().atMost(PATIENCE).until(() -> onTwo.isClosed() && diverted.isClosed());
      assertThat(sessions.open().page().evaluate("1")).isEqualTo(1);
    }
  }

  @Test
  void endpointGetsItsSecretsAndNoErrorDoes() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    try (TestSite site = new TestSite()) {
      site.on(
          "/s3cret",
          exchange -> {
            seen.add(exchange.getRequestHeaders().getFirst("Authorization"));
            TestSite.reply(exchange, 401, "text/plain", "s3cret is wrong");
          });
      Secret url = Secret.of(site.url("/s3cret?key=s3cret").replace("http", "ws"));
      Browsers.Endpoint cdp = Browsers.cdp(url).header("Authorization", Secret.of("s3cret-1"));
      Browsers.Endpoint server =
          Browsers.playwrightServer(url).header("Authorization", Secret.of("s3cret-2"));

      try (SessionManager sessions =
          SessionManager.builder().browsers(Browsers.anyOf(cdp, server)).build()) {
        assertFails(ErrorCode.BROWSER_UNAVAILABLE, sessions::open);
        assertThat(sessions.sessions()).isEmpty();
      }

      assertThat(seen).containsExactlyInAnyOrder("s3cret-1", "s3cret-2");
      assertThat(cdp).hasToString("127.0.0.1:" + site.port());
    }
  }

  @Test
  void wrongSettingsAreRefusedWithoutBeingQuoted() {
    Browsers.Endpoint good = Browsers.cdp(URI.create("ws://127.0.0.1:1"));
    Secret key = Secret.of("s3cret");
    List<ThrowingCallable> wrong =
        List.of(
            () -> Browsers.cdp(Secret.of("ws://127.0.0.1/s3cret path")),
            () -> Browsers.playwrightServer(URI.create("file:///s3cret")),
            () -> Browsers.anyOf(List.of()),
            () -> good.header("Authorization", Secret.of("s3cret\n")),
            () -> BrowserUseCloud.builder(Secret.of("s3cret\n")),
            () -> BrowserUseCloud.builder(key).api(URI.create("http://example.test/s3cret")),
            () -> BrowserUseCloud.builder(key).lifetime(Duration.ofSeconds(59)),
            () -> BrowserUseCloud.builder(key).lifetime(Duration.ofMinutes(241)),
            () -> BrowserUseCloud.builder(key).proxyCountry("Germany"));

    wrong.forEach(call -> assertFails(ErrorCode.INVALID_CONFIG, call));
  }
}
