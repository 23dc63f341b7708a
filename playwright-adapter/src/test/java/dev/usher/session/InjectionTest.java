package dev.usher.session;

import static dev.usher.session.FailureAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.IndexedDatabase;
import dev.usher.testing.TestSite;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class InjectionTest {
  /** Its first script notes what it finds, as an app that starts up would. */
  private static final String APP =
      """
      <script>
        const found = Promise.all([
          localStorage.getItem("token"),
          sessionStorage.getItem("token"),
          document.cookie,
          new Promise((resolve) => {
            const request = indexedDB.open("auth", 1);
            request.onupgradeneeded = () => request.result.createObjectStore("keys");
            request.onsuccess = () => {
              window.db = request.result;
              const read = db.transaction("keys").objectStore("keys").get("token");
              read.onsuccess = () => resolve(read.result);
            };
          }),
        ]).then((values) => values.map((value) => value || "none").join(" "));
      </script>""";

  private static final String NOTHING = "none none none none";
  private static final String ALL = "local session sid=cookie record";

  @RegisterExtension static final TestBrowser BROWSER = new TestBrowser();

  private final Map<String, String> headerSeen = new ConcurrentHashMap<>();
  private final TestSite site = noting("site");
  private final TestSite sibling = noting("sibling");
  private final Origin origin = Origin.of(site.url());

  private TestSite noting(String name) {
    TestSite server = new TestSite();
    for (String path : List.of("/", "/frame", "/fetch", "/popup", "/landing", "/worker", "/go")) {
      server.on(
          path,
          exchange -> {
            String key = exchange.getRequestHeaders().getFirst("X-Key");
            headerSeen.put(name + path, String.valueOf(key));
            if (path.equals("/go")) {
              exchange.getResponseHeaders().set("Location", exchange.getRequestURI().getQuery());
            }
            TestSite.reply(exchange, path.equals("/go") ? 302 : 200, "text/html", APP);
          });
    }
    return server;
  }

  @AfterEach
  void stop() {
    site.close();
    sibling.close();
  }

  private static IndexedDatabase database(long version, String value) {
    String stores = "[{name: 'keys', records: [{key: 'token', value: '%s'}]}]".formatted(value);
    return new IndexedDatabase("auth", version, Secret.of(stores.replace('\'', '"')));
  }

  private BrowserState everything(Origin at) {
    return BrowserState.builder()
        .localStorage(at, "token", Secret.of("local"))
        .sessionStorage(at, "token", Secret.of("session"))
        .indexedDb(at, database(1, "record"))
        .cookie(Cookie.builder("sid", Secret.of("cookie"), at.host()).build())
        .header(at, "X-Key", Secret.of("header"))
        .build();
  }

  private Session open(String url, BrowserState state) {
    return BROWSER.sessions().open(URI.create(url), SessionOptions.builder().state(state).build());
  }

  private Page open(String url) {
    Page page = open(url, everything(origin)).page();
    // An open does not wait for frames.
    page.waitForLoadState();
    return page;
  }

  @Test
  void allFiveKindsAreThereBeforeTheFirstScriptWithNoExtraNavigation() {
    Session session = open(site.url("/"), everything(origin));

    assertThat(session.page().evaluate("found")).isEqualTo(ALL);
    assertThat(headerSeen).containsEntry("site/", "header");
    assertThat(session.networkLog()).extracting(NetworkEntry::url).containsExactly(site.url("/"));
  }

  @Test
  void pageThatLogsOutStaysLoggedOut() {
    Page page = open(site.url("/"));
    page.evaluate(
        """
        async () => {
          await found;
          localStorage.clear();
          sessionStorage.clear();
          document.cookie = "sid=; max-age=0";
          const clearing = db.transaction("keys", "readwrite").objectStore("keys").clear();
          await new Promise((resolve) => (clearing.transaction.oncomplete = resolve));
        }""");

    page.reload();
    assertThat(page.evaluate("found")).isEqualTo(NOTHING);
    page.navigate(sibling.url("/"));
    page.navigate(site.url("/"));
    assertThat(page.evaluate("found")).isEqualTo(NOTHING);
    Page tab = page.context().newPage();
    tab.navigate(site.url("/"));
    assertThat(tab.evaluate("found")).isEqualTo(NOTHING);
  }

  @Test
  void pageThatLogsOutInItsFirstScriptStaysLoggedOut() {
    site.page("/logout", "<script>localStorage.clear(); location.replace('/')</script>");

    Page page = open(site.url("/logout"));

    page.waitForURL(site.url("/"));
    assertThat((String) page.evaluate("found")).startsWith("none session");
  }

  @Test
  void siblingPortGetsOnlyTheCookie() {
    Page page = open(site.url("/go?" + sibling.url("/landing")));

    assertThat(page.url()).isEqualTo(sibling.url("/landing"));
    assertThat(page.evaluate("found")).isEqualTo("none none sid=cookie none");
    assertThat(headerSeen)
        .containsEntry("site/go", "header")
        .containsEntry("sibling/landing", "null");

    page.navigate(sibling.url("/go?" + site.url("/go?/landing")));
    assertThat(page.evaluate("found")).isEqualTo(ALL);
    assertThat(headerSeen)
        .containsEntry("sibling/go", "null")
        .containsEntry("site/landing", "header");
  }

  @Test
  void subdomainGetsNothing() {
    Origin parent = Origin.of("http://app.localhost:" + site.port());

    Page page = open("http://sub.app.localhost:" + site.port() + "/", everything(parent)).page();

    assertThat(page.evaluate("found")).isEqualTo(NOTHING);
    assertThat(headerSeen).containsEntry("site/", "null");
    page.navigate(parent + "/");
    assertThat(page.evaluate("found")).isEqualTo(ALL);
  }

  @Test
  void foreignFrameGetsNoStorageAndNoHeader() {
    site.page("/host", "<iframe src='" + sibling.url("/frame") + "'></iframe>");

    Page page = open(site.url("/host"));

    assertThat(page.frames().get(1).evaluate("found")).isEqualTo("none none sid=cookie none");
    assertThat(headerSeen).containsEntry("sibling/frame", "null");
  }

  @Test
  void originInAnotherSitesFrameIsNotSeededAndDoesNotUseUpTheSeed() {
    sibling.page("/host", "<iframe src='" + site.url("/frame") + "'></iframe>");

    Page page = open("http://localhost:" + sibling.port() + "/host");

    assertThat(page.frames().get(1).evaluate("found")).isEqualTo(NOTHING);
    page.navigate(site.url("/"));
    assertThat(page.evaluate("found")).isEqualTo(ALL);
  }

  @Test
  void headerGoesWithFetchesFramesWorkersAndPopupsButNotToOtherSessions() {
    site.page("/host", "<iframe src='/frame'></iframe><a href='/popup' target=_blank>go</a>");
    Page page = open(site.url("/host"));

    page.evaluate("fetch('/fetch')");
    page.evaluate(
        """
        () => new Promise((resolve) => {
          const code = `fetch("${location.origin}/worker").then(() => postMessage(1))`;
          new Worker(URL.createObjectURL(new Blob([code]))).onmessage = () => resolve();
        })""");
    page.waitForPopup(() -> page.click("a")).waitForLoadState();
    assertThat(headerSeen.values()).hasSize(4).containsOnly("header");

    open(site.url("/host"), BrowserState.empty()).page().evaluate("fetch('/fetch')");
    assertThat(headerSeen).containsEntry("site/frame", "null").containsEntry("site/fetch", "null");
  }

  @Test
  void injectingIntoALivePageTakesEffectWithoutAReload() {
    Session session = open(site.url("/"), BrowserState.empty());
    Page page = session.page();
    assertThat(page.evaluate("found")).isEqualTo(NOTHING);

    session.inject(everything(origin));

    assertThat(page.evaluate("localStorage.token")).isEqualTo("local");
    page.evaluate("fetch('/fetch')");
    assertThat(headerSeen).containsEntry("site/fetch", "header");
    page.reload();
    assertThat(page.evaluate("found")).isEqualTo(ALL);
  }

  @Test
  void stateWaitsThroughAFailedLoad() {
    Session session = BROWSER.sessions().open();
    session.inject(everything(origin));
    Page page = session.page();
    page.route("**/*", route -> route.abort());
    assertThatThrownBy(() -> page.navigate(site.url("/"))).hasMessageContaining("ERR_FAILED");
    page.waitForCondition(() -> page.url().startsWith("chrome-error:"));
    page.unrouteAll();

    page.navigate(site.url("/"));

    assertThat(page.evaluate("found")).isEqualTo(ALL);
  }

  @Test
  void upgradeOfADatabaseThatAPageHoldsOpenFailsAndChangesNothing() {
    Session session = open(site.url("/"), everything(origin));
    session.page().evaluate("found");
    BrowserState newer = BrowserState.builder().indexedDb(origin, database(2, "newer")).build();

    assertFails(ErrorCode.CONFLICT, () -> session.inject(newer)).hasMessageContaining("IndexedDB");

    session.page().reload();
    assertThat(session.page().evaluate("found")).isEqualTo(ALL);
  }

  @Test
  void valuesStayText() {
    String awkward = "\"');</script>\\ \u2028 ${x} `😀`";
    BrowserState state =
        BrowserState.builder().localStorage(origin, "__proto__", Secret.of(awkward)).build();

    Page page = open(site.url("/"), state).page();

    assertThat(page.evaluate("localStorage.getItem('__proto__')")).isEqualTo(awkward);
  }

  @Test
  void refusedCookieIsNamedAndTheRestGoIn() {
    Session session = open(site.url("/"), BrowserState.empty());
    BrowserState state =
        BrowserState.builder()
            .cookie(Cookie.builder("bad", Secret.of("line\nbreak"), origin.host()).build())
            .cookie(Cookie.builder("good", Secret.of("1"), origin.host()).build())
            .build();

    assertFails(ErrorCode.INVALID_ARGUMENT, () -> session.inject(state))
        .hasMessageContaining("bad")
        .hasMessageNotContaining("break");

    assertThat(session.page().evaluate("document.cookie")).isEqualTo("good=1");
  }

  @Test
  void headerInjectedWithNoTabOpenGoesWithTheNextTabsRequests() {
    Session session = BROWSER.sessions().open();
    session.page().close();

    session.inject(BrowserState.builder().header(origin, "X-Key", Secret.of("late")).build());
    session.page().navigate(site.url("/"));

    assertThat(headerSeen).containsEntry("site/", "late");
  }

  @Test
  void malformedHeaderOrDatabaseIsRefusedBeforeAnythingChanges() {
    Session session = open(site.url("/"), BrowserState.empty());
    for (BrowserState.Builder bad :
        List.of(
            BrowserState.builder().header(origin, "X-Key", Secret.of("a\r\nHost: b")),
            BrowserState.builder()
                .indexedDb(origin, new IndexedDatabase("x", 1, Secret.of("{"))))) {
      BrowserState state = bad.localStorage(origin, "token", Secret.of("local")).build();

      assertFails(ErrorCode.INVALID_ARGUMENT, () -> session.inject(state));
    }

    assertThat(session.page().evaluate("localStorage.length")).isEqualTo(0);
  }

  @Test
  void recreatedContextHasAllFiveKindsAgain() {
    Session session = open(site.url("/landing"), everything(origin));
    Page old = session.page();
    old.evaluate("found");
    headerSeen.clear();

    session.recreate(options -> options.userAgent("Another/1.0"));

    assertThat(session.page().url()).isEqualTo(site.url("/landing"));
    assertThat(session.page().evaluate("navigator.userAgent")).isEqualTo("Another/1.0");
    assertThat(session.page().evaluate("found")).isEqualTo(ALL);
    assertThat(headerSeen).containsEntry("site/landing", "header");
    assertFails(ErrorCode.SESSION_CLOSED, old::title);
  }

  @Test
  void recreatedContextDoesNotBringBackWhatThePageRemoved() {
    Session session = open(site.url("/"), everything(origin));
    session.page().evaluate("found.then(() => localStorage.clear())");

    session.recreate(options -> options.viewport(800, 600));

    assertThat(session.page().evaluate("found")).isEqualTo("none session sid=cookie record");
  }
}
