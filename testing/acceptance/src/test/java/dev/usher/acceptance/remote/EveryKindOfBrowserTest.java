package dev.usher.acceptance.remote;

import static dev.usher.testing.Archives.unzipped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.Invitation;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.Browsers;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.store.Store;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.PlaywrightServer;
import dev.usher.testing.TestSite;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a session promises holds wherever its browser is. */
@Timeout(180)
class EveryKindOfBrowserTest {
  private static final String COOKIE = "c00kieValue0fTheLogin";
  private static final String TOKEN = "t0kenValue0fTheLogin";
  private static final String HEADER = "headerValue0fTheLogin";
  private static final String PASSWORD = "Only-The-Person-Knows-7";
  private static final String PAGE =
      """
      <h1>%s %s</h1><h2></h2><button id=before>Before</button><button id=after>After</button>
      <form action=/sent><label>Password <input type=password name=word></label></form>
      <script>document.querySelector("h2").textContent = localStorage.token</script>""";

  enum Kind {
    PLAYWRIGHT_SERVER,
    CDP,
    FAILOVER,
    PROCESS_PER_SESSION
  }

  private final List<AutoCloseable> started = new ArrayList<>();
  private final BlockingQueue<Invitation> invitations = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> submitted = new LinkedBlockingQueue<>();
  @TempDir Path folder;

  private <T extends AutoCloseable> T own(T resource) {
    started.add(0, resource);
    return resource;
  }

  @AfterEach
  void stop() throws Exception {
    for (AutoCloseable resource : started) {
      resource.close();
    }
  }

  private Browsers browsers(Kind kind, TestSite site) throws IOException {
    return switch (kind) {
      case PLAYWRIGHT_SERVER -> {
        Path browser = BrowserFinder.find(true).orElseThrow();
        yield Browsers.playwrightServer(
            own(new PlaywrightServer(DriverFiles::command, browser, folder)).url());
      }
      case CDP -> Browsers.cdp(own(new Chromium(folder)).url());
      case FAILOVER ->
          Browsers.anyOf(
              Browsers.cdp(URI.create(site.url("/no-browser"))),
              Browsers.cdp(own(new Chromium(folder)).url()));
      case PROCESS_PER_SESSION -> Browsers.processPerSession();
    };
  }

  private TestSite site() {
    return own(new TestSite())
        .on(
            "/",
            exchange -> {
              var sent = exchange.getRequestHeaders();
              String page = PAGE.formatted(sent.getFirst("Cookie"), sent.getFirst("X-Api-Key"));
              TestSite.reply(exchange, 200, "text/html", page);
            })
        .on(
            "/sent",
            exchange -> {
              exchange.getResponseHeaders().add("Location", "/?again");
              TestSite.reply(exchange, 303, "text/plain", "");
              submitted.add(exchange.getRequestURI().getQuery());
            });
  }

  @ParameterizedTest
  @EnumSource
  void injectsTracesFencesAndHandsOver(Kind kind) throws Exception {
    TestSite site = site();
    Store store = own(Store.inFolder(folder.resolve("store")));
    Gateway gateway = own(Gateway.builder().start());
    HandoffClient people =
        own(HandoffClient.builder(gateway).store(store).notifier(invitations::add).build());
    SessionManager sessions = own(SessionManager.builder().browsers(browsers(kind, site)).build());
    Origin origin = Origin.of(URI.create(site.url()));
    BrowserState login =
        BrowserState.builder()
            .cookie(Cookie.builder("sid", Secret.of(COOKIE), origin.host()).build())
            .localStorage(origin, "token", Secret.of(TOKEN))
            .header(origin, "X-Api-Key", Secret.of(HEADER))
            .build();

    Session session =
        sessions.open(
            URI.create(site.url()), SessionOptions.builder().state(login).trace().build());
    Page kept = session.page();
    assertThat(kept.innerText("h1")).isEqualTo("sid=" + COOKIE + " " + HEADER);
    assertThat(kept.innerText("h2")).isEqualTo(TOKEN);
    kept.click("#before");

    Handoff handoff = people.takeover(session, "Log in");
    assertThatThrownBy(kept::title)
        .isInstanceOfSatisfying(
            UsherException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.HUMAN_HAS_CONTROL));
    try (LinkSocket person = LinkSocket.open(invitations.take().link().reveal())) {
      person.takeOver().await("Picture");
      person.fill("Password", PASSWORD).pressEnter();
      assertThat(submitted.take()).isEqualTo("word=" + PASSWORD);
      person.handBack();
    }
    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.DONE);

    kept.waitForURL("**/?again");
    kept.click("#after");
    session.stopTracing(folder.resolve("trace.zip"));
    assertThat(unzipped(folder.resolve("trace.zip")))
        .contains("#before", "#after", "frame-snapshot", "resource-snapshot")
        .doesNotContain(COOKIE, TOKEN, HEADER, PASSWORD);
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAYWRIGHT_SERVER", "CDP"})
  void downloadReachesTheHostsFolder(Kind kind) throws IOException {
    String body = "é,".repeat(400_000);
    TestSite site =
        own(new TestSite())
            .page("/", "<a href=/bills.csv download>Bills</a>")
            .on("/bills.csv", exchange -> TestSite.reply(exchange, 200, "text/csv", body));
    SessionManager sessions = own(SessionManager.builder().browsers(browsers(kind, site)).build());
    Path downloads = folder.resolve("saved");
    UsherTools tools =
        UsherTools.builder(sessions)
            .downloadFolder(downloads)
            .actionTimeout(Duration.ofSeconds(45))
            .build();
    Session session =
        sessions.open(URI.create(site.url()), SessionOptions.builder().owner("me").build());

    ToolResult result =
        tools.call(
            "me",
            "browser_click",
            "{\"session\": \"%s\", \"selector\": \"a\"}".formatted(session.id()));

    assertThat(result.text()).contains("\"size\":1200000");
    assertThat(Files.readString(downloads.resolve("bills.csv"))).isEqualTo(body);
  }

  @Test
  void sessionsOwnProcessSurvivesARecreateAndEndsWithIt() {
    SessionManager sessions =
        own(SessionManager.builder().browsers(Browsers.processPerSession()).build());
    Session other = sessions.open();
    List<ProcessHandle> before = browserProcesses();
    Session session = sessions.open();

    session.recreate(options -> options.userAgent("Other"));
    List<ProcessHandle> added =
        browserProcesses().stream().filter(each -> !before.contains(each)).toList();
    assertThat(added).hasSize(1);
    session.close();

    await().atMost(Duration.ofMinutes(1)).until(() -> Chromium.hasEnded(added.get(0)));
    assertThat(other.page().evaluate("1")).isEqualTo(1);
  }

  /** A driver is a child of this JVM, and a browser a child of a driver. */
  private static List<ProcessHandle> browserProcesses() {
    return ProcessHandle.current().children().flatMap(ProcessHandle::children).toList();
  }
}
