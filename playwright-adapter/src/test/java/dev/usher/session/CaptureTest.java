package dev.usher.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.Omission;
import dev.usher.testing.TestSite;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class CaptureTest {
  private static final String STORE_RICH_RECORD =
      """
      () => new Promise((resolve) => {
        const request = indexedDB.open("auth", 3);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("users", {keyPath: "id"});
          store.createIndex("byName", "name", {unique: true});
          store.put({id: 7, name: "alice", at: new Date(5), key: new Uint8Array([1, 2]),
                     big: 9n, none: null, nested: [new Float64Array([0.5])]});
          const flags = request.result.createObjectStore("flags");
          flags.put("lost", 0);
          flags.put("kept", 1);
        };
        request.onsuccess = () => resolve(request.result.close());
      })""";

  private static final String READS_AT_START =
      """
      <script>
        const token = sessionStorage.token;
        const user = new Promise((resolve) => {
          const request = indexedDB.open("auth");
          request.onsuccess = () => {
            const transaction = request.result.transaction(["users", "flags"]);
            const flag = transaction.objectStore("flags").get(1);
            const read = transaction.objectStore("users").index("byName").get("alice");
            read.onsuccess = () => {
              const {id, at, key, big, none, nested} = read.result;
              resolve([request.result.version, id, at.getTime(), key.constructor.name, key[1],
                       typeof big, String(none), nested[0][0], flag.result].join(" "));
            };
          };
        });
      </script>""";

  @RegisterExtension static final TestBrowser BROWSER = new TestBrowser();

  private final AtomicInteger loads = new AtomicInteger();
  private final TestSite site =
      new TestSite()
          .page("/app", READS_AT_START)
          .on(
              "/",
              exchange -> TestSite.reply(exchange, 200, "text/html", "" + loads.incrementAndGet()));

  @AfterEach
  void stop() {
    site.close();
  }

  private Origin host(String name) {
    return Origin.of("http://" + name + ".localhost:" + site.port());
  }

  private static Session open(String url, BrowserState state) {
    return BROWSER.sessions().open(URI.create(url), SessionOptions.builder().state(state).build());
  }

  @Test
  void tokensInSessionStorageAndIndexedDbAreRestoredBeforeTheAppRuns() {
    Session first = open(site.url("/"), BrowserState.empty());
    first.page().evaluate("sessionStorage.token = 'abc'");
    first.page().evaluate(STORE_RICH_RECORD);

    Capture capture = first.capture();
    Page page = open(site.url("/app"), capture.state()).page();

    assertThat(capture.leftOut())
        .extracting(Omission::item)
        .containsExactly("some records of IndexedDB store flags on " + site.url());
    assertThat(page.evaluate("token")).isEqualTo("abc");
    assertThat(page.evaluate("user")).isEqualTo("3 7 5 Uint8Array 2 bigint null 0.5 kept");
  }

  @Test
  void everyApprovedOriginIsCapturedAndTheRestIsListed() {
    Session session = BROWSER.sessions().open();
    for (String name : List.of("ads", "idp", "app")) {
      session.page().navigate(host(name) + "/");
      session.page().evaluate("name => localStorage.from = document.cookie = 'at=' + name", name);
    }

    Capture capture = session.capture(List.of(host("app"), host("idp")));

    assertThat(capture.state().localStorage(host("idp")))
        .isEqualTo(Map.of("from", Secret.of("at=idp")));
    assertThat(capture.state().origins()).containsExactlyInAnyOrder(host("app"), host("idp"));
    assertThat(capture.state().cookies())
        .extracting(Cookie::domain)
        .containsExactlyInAnyOrder("app.localhost", "idp.localhost");
    assertThat(capture.leftOut())
        .extracting(Omission::item)
        .containsExactlyInAnyOrder(
            "the storage of " + host("ads"),
            "cookie at of ads.localhost",
            "any sessionStorage of " + host("idp"));
    assertThat(session.capture().state().origins()).hasSize(3);
    assertThat(session.tabs()).hasSize(1);
    assertThat(loads).hasValue(3);
  }

  @Test
  void stateForAnOriginThatNoTabHasVisitedIsCapturedToo() {
    BrowserState state =
        BrowserState.builder().localStorage(host("later"), "k", Secret.of("v")).build();

    assertThat(open(site.url("/"), state).capture().state()).isEqualTo(state);
  }

  @Test
  void partitionedCookieKeepsItsPartition() {
    Cookie cookie =
        Cookie.builder("chip", Secret.of("1"), "widget.example.test")
            .secure(true)
            .sameSite(Cookie.SameSite.NONE)
            .partition(new Cookie.Partition("https://shop.test", true))
            .build();
    Session session = open(site.url("/"), BrowserState.builder().cookie(cookie).build());

    session.recreate(options -> options.viewport(500, 500));

    assertThat(session.capture().state().cookies()).containsExactly(cookie);
  }

  @Test
  void cookieWithNoNameIsListedAndFailsNothing() {
    try (Session session = open(site.url(), BrowserState.empty())) {
      session.page().evaluate("document.cookie = 'cookies-work'");

      Capture capture = session.capture();

      assertThat(capture.state().isEmpty()).isTrue();
      assertThat(capture.leftOut()).containsExactly(new Omission("a cookie", "it has no name"));
    }
  }
}
