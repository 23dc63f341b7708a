package dev.usher.session;

import static dev.usher.session.FailureAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.testing.TestSite;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class SessionTest {
  private static final String SETTINGS =
      """
      [navigator.userAgent, navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone,
       innerWidth, innerHeight, document.body.textContent].join(" ")""";

  @RegisterExtension static final TestBrowser BROWSER = new TestBrowser();

  private final TestSite site =
      new TestSite()
          .on(
              "/",
              exchange -> {
                String team = exchange.getRequestHeaders().getFirst("X-Team");
                TestSite.reply(exchange, 200, "text/html", "team=" + team);
              });

  @AfterEach
  void stop() {
    site.close();
  }

  private Session open(SessionOptions.Builder options) {
    return BROWSER.sessions().open(URI.create(site.url("/")), options.build());
  }

  @Test
  void eachSessionHasItsOwnSettings() {
    Session custom =
        open(
            SessionOptions.builder()
                .userAgent("Bot/1")
                .locale(Locale.GERMANY)
                .timeZone(ZoneId.of("Asia/Tokyo"))
                .viewport(400, 300)
                .header("X-Team", "red"));
    Session plain = open(SessionOptions.builder().timeZone(ZoneId.of("Z")));

    assertThat(custom.page().evaluate(SETTINGS))
        .isEqualTo("Bot/1 de-DE Asia/Tokyo 400 300 team=red");
    assertThat((String) plain.page().evaluate(SETTINGS))
        .startsWith("Mozilla/")
        .endsWith("UTC 1280 720 team=null");
  }

  @Test
  void recreatedSessionGoesThroughItsNewProxyAndKeepsItsIdAndLogs() {
    try (TestSite proxy = new TestSite().page("/", "from the proxy")) {
      Session session = open(SessionOptions.builder().id("main"));
      session.page().evaluate("console.log('before')");

      session.recreate(options -> options.proxy(ProxyServer.of(proxy.url())));

      assertThat(session.page().innerText("body")).isEqualTo("from the proxy");
      assertThat(open(SessionOptions.builder()).page().innerText("body")).isEqualTo("team=null");
      assertThat(BROWSER.sessions().session("main")).isSameAs(session);
      assertThat(session.consoleLog()).extracting(ConsoleEntry::text).contains("before");
      assertFails(ErrorCode.INVALID_CONFIG, () -> session.recreate(options -> options.id("new")));
    }
  }

  @Test
  void allowedOriginsHoldAcrossRedirectsAndNewContexts() {
    try (TestSite other = new TestSite().page("/", "elsewhere")) {
      site.on(
          "/away",
          exchange -> {
            exchange.getResponseHeaders().set("Location", other.url());
            TestSite.reply(exchange, 302, "text/plain", "");
          });
      Session session = open(SessionOptions.builder().allowOrigins(List.of(Origin.of(site.url()))));
      session.recreate(options -> options.viewport(640, 480));

      assertThat(session.page().innerText("body")).isEqualTo("team=null");
      assertThatThrownBy(() -> session.page().navigate(site.url("/away")))
          .hasMessageContaining("ERR_BLOCKED");
    }
  }

  @Test
  void currentTabChangesOnlyWhenChosenOrClosed() {
    Session session = open(SessionOptions.builder());
    Page first = session.page();
    Page popup = first.waitForPopup(() -> first.evaluate("void open('/')"));
    assertThat(session.tabs()).containsExactly(first, popup);
    assertThat(session.page()).isSameAs(first);

    session.selectTab(popup);
    assertThat(session.page()).isSameAs(popup);
    popup.close();
    assertThat(session.page()).isSameAs(first);
    first.close();
    assertThat(session.page().url()).isEqualTo("about:blank");

    Page foreign = open(SessionOptions.builder()).page();
    assertFails(ErrorCode.NOT_FOUND, () -> session.selectTab(foreign));
  }

  @Test
  void dialogsAreAnsweredByThePolicyOrAListenerAndLogged() {
    Session session = open(SessionOptions.builder());
    Page page = session.page();

    assertThat(page.evaluate("confirm('one')")).isEqualTo(false);
    session.answerDialogs(DialogPolicy.ACCEPT);
    assertThat(page.evaluate("prompt('two', 'usual')")).isEqualTo("usual");
    page.onDialog(dialog -> dialog.accept("mine"));
    assertThat(page.evaluate("prompt('three')")).isEqualTo("mine");

    assertThat(session.dialogLog())
        .extracting(DialogEntry::type, DialogEntry::message, DialogEntry::answer)
        .containsExactly(
            tuple("confirm", "one", "dismissed"),
            tuple("prompt", "two", "accepted"),
            tuple("prompt", "three", "listener"));
  }

  @Test
  void consoleLogKeepsTheNewestEntriesAndCutsLongOnes() {
    Session session = open(SessionOptions.builder().logSize(3));

    session.page().evaluate("for (let i = 0; i < 50; i++) console.warn(i)");
    session.page().evaluate("console.log('word '.repeat(20000)); reportError(new TypeError('no'))");

    assertThat(session.consoleLog())
        .extracting(ConsoleEntry::level, ConsoleEntry::text)
        .containsExactly(
            tuple("warning", "49"),
            tuple("log", "word ".repeat(800).substring(0, 3999) + "…"),
            tuple("pageerror", "TypeError: no"));
  }

  @Test
  void networkLogHasStatusesAndFailuresAndOutlivesTheSession() {
    Session session = open(SessionOptions.builder());
    session.page().route("**/blocked", route -> route.abort());

    session
        .page()
        .evaluate(
            "fetch('/missing', {method: 'POST'}).then(() => fetch('/blocked')).catch(() => {})");
    await()
        .atMost(Duration.ofSeconds(40))
        .until(() -> session.networkLog().get(2).failure().isPresent());
    session.close();

    assertThat(session.networkLog())
        .extracting(NetworkEntry::method, NetworkEntry::url, NetworkEntry::status)
        .containsExactly(
            tuple("GET", site.url("/"), OptionalInt.of(200)),
            tuple("POST", site.url("/missing"), OptionalInt.of(404)),
            tuple("GET", site.url("/blocked"), OptionalInt.empty()));
  }
}
