package dev.usher.cli.internal.init.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.testing.TestSite;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DestinationsTest {
  @ParameterizedTest
  @CsvSource({
    "https://app.shop.test, https://api.shop.test/login, false, ''",
    "http://localhost:3000, http://127.0.0.1:8080/login, false, ''",
    "https://app.shop.test, https://id.other.test/login, false, add --api https://id.other.test",
    "https://app.shop.test, http://api.shop.test/login, false, add --allow-http",
    "https://app.shop.test, http://api.shop.test/login, true, ''",
    "https://app.shop.test, about:blank, false, --headed"
  })
  void aPasswordStaysOnTheNamedSiteAndEncrypted(
      String named, String to, boolean allowHttp, String advice) {
    String objection =
        new Destinations(List.of(HttpUrl.get(named)), allowHttp)
            .objection(to)
            .map(Throwable::getMessage)
            .orElse("");

    assertThat(objection).contains(advice);
    assertThat(objection.isEmpty()).isEqualTo(advice.isEmpty());
  }

  @Test
  void aRefusedRequestNeverLeavesTheBrowserEvenAfterARedirect() {
    AtomicInteger arrived = new AtomicInteger();
    try (TestSite elsewhere = new TestSite().on("/", it -> arrived.incrementAndGet());
        TestSite app = new TestSite();
        SessionManager sessions = SessionManager.builder().build();
        Session session = sessions.open()) {
      app.page(
          "/",
          "<form method=post action=/login><input name=password value=x><button>Go</button></form>");
      app.on(
          "/login",
          it -> {
            it.getResponseHeaders().add("Location", elsewhere.url());
            it.sendResponseHeaders(307, -1);
          });
      WatchedTab tab = new WatchedTab(session.page());
      TrafficRecorder recorder = new TrafficRecorder(tab.page);
      recorder.allowOnly(request -> request.url.port() == app.port());
      tab.visit(HttpUrl.get(app.url()));

      tab.page.locator("button").click();
      tab.settle();

      assertThat(recorder.exchanges()).map(it -> it.last().status).containsExactly(200, 307);
      assertThat(arrived).hasValue(0);
    }
  }
}
