package dev.usher.acceptance.remote;

import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.equalToJson;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.jsonResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.patch;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static com.github.tomakehurst.wiremock.client.WireMock.urlMatching;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.Invitation;
import dev.usher.secret.Secret;
import dev.usher.session.BrowserUseCloud;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.store.Store;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestPeople;
import dev.usher.testing.TestPerson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** WireMock plays the provider's API, and a local Chromium its browser. */
@Timeout(180)
class BrowserUseCloudTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final String BROWSERS = "/api/v4/browsers";
  private static final String KEY = "bu_s3cret";
  private static final String LIVE = "https://live.example.test/view?wss=s3cret";
  private static final WireMockServer API =
      new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
  private static Chromium chromium;

  private final PrintStream stderr = System.err;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @BeforeAll
  static void start(@TempDir Path profile) throws IOException {
    API.start();
    chromium = new Chromium(profile);
  }

  @AfterAll
  static void stop() {
    API.stop();
    chromium.close();
  }

  @BeforeEach
  void reset() {
    API.resetAll();
    nextBrowserIs("one", chromium.url().toString());
    stopsAnswer(200);
    System.setErr(new PrintStream(log, true, UTF_8));
  }

  @AfterEach
  void nothingSecretWasLogged() {
    System.setErr(stderr);
    assertThat(log.toString(UTF_8)).doesNotContain("s3cret", chromium.url().getPath());
  }

  private static ResponseDefinitionBuilder browser(String id, String cdpUrl) {
    return jsonResponse(Map.of("id", id, "cdpUrl", cdpUrl, "liveUrl", LIVE), 201);
  }

  private static void nextBrowserIs(String id, String cdpUrl) {
    API.stubFor(post(BROWSERS).willReturn(browser(id, cdpUrl)));
  }

  private static void stopsAnswer(int status) {
    API.stubFor(
        patch(urlMatching(BROWSERS + "/.+"))
            .withHeader("X-Browser-Use-API-Key", equalTo(KEY))
            .withRequestBody(equalToJson("{\"action\": \"stop\"}"))
            .willReturn(status(status).withBody(KEY)));
  }

  /** The ids in the requests to stop that got this answer. */
  private static List<String> stops(int status) {
    return API.getAllServeEvents().stream()
        .filter(event -> event.getResponse().getStatus() == status)
        .map(ServeEvent::getRequest)
        .filter(request -> request.getMethod().value().equals("PATCH"))
        .map(request -> request.getUrl().substring(BROWSERS.length() + 1))
        .toList();
  }

  private static BrowserUseCloud.Builder cloud() {
    return BrowserUseCloud.builder(Secret.of(KEY))
        .api(URI.create("http://127.0.0.1:" + API.port() + "/api/v4"));
  }

  private static SessionManager manager(BrowserUseCloud.Builder cloud) {
    return SessionManager.builder().browsers(cloud.build()).build();
  }

  private static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageNotContainingAny("s3cret", "127.0.0.1")
        .hasNoCause()
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  @Test
  void eachSessionHasItsOwnBrowserEvenUnderTheSameName() {
    SessionOptions main = SessionOptions.builder().id("main").build();
    try (SessionManager sessions =
        manager(cloud().lifetime(Duration.ofMinutes(15)).proxyCountry("DE"))) {
      Session first = sessions.open(main);
      first.recreate(options -> options.userAgent("Other"));
      assertFails(ErrorCode.CONFLICT, () -> sessions.open(main));
      assertThat(stops(200)).isEmpty();

      first.close();
      assertThat(stops(200)).containsExactly("one");

      nextBrowserIs("two", chromium.url().toString());
      assertThat(sessions.open(main).page().evaluate("1")).isEqualTo(1);
    }

    assertThat(stops(200)).containsExactlyInAnyOrder("one", "two");
    API.verify(
        2,
        postRequestedFor(urlEqualTo(BROWSERS))
            .withHeader("X-Browser-Use-API-Key", equalTo(KEY))
            .withRequestBody(
                equalToJson(
                    """
                    {"timeout": 15, "proxyCountryCode": "de", "enableRecording": false}""")));
  }

  @Test
  void noProxyIsSentAsNull() {
    try (SessionManager sessions = manager(cloud().noProxy())) {
      sessions.open();
    }

    API.verify(
        postRequestedFor(urlEqualTo(BROWSERS))
            .withRequestBody(
                equalToJson(
                    """
    {"timeout": 60, "proxyCountryCode": null, "enableRecording": false}""")));
  }

  @Test
  void failedOpenStopsItsBrowserAndTriesAgainUntilItHas() {
    try (SessionManager sessions = manager(cloud())) {
      nextBrowserIs("no-url", "");
      assertFails(ErrorCode.BROWSER_UNAVAILABLE, sessions::open);
      assertThat(stops(200)).containsExactly("no-url");

      nextBrowserIs("silent", "ws://127.0.0.1:" + API.port() + "/s3cret");
      API.stubFor(get("/s3cret").willReturn(ok()));
      stopsAnswer(503);
      assertFails(ErrorCode.BROWSER_UNAVAILABLE, sessions::open);
      assertThat(stops(503)).contains("silent");
      assertThat(log.toString(UTF_8)).contains("not stopped yet");

      stopsAnswer(200);
      await().atMost(PATIENCE).until(() -> stops(200).contains("silent"));
    }
  }

  @Test
  void closingTheManagerStopsABrowserThatIsStillStarting() {
    API.stubFor(
        post(BROWSERS).willReturn(browser("late", chromium.url().toString()).withFixedDelay(1000)));
    CompletableFuture<Session> opening;
    try (SessionManager sessions = manager(cloud())) {
      opening = CompletableFuture.supplyAsync(sessions::open, task -> new Thread(task).start());
      await().atMost(PATIENCE).until(() -> !API.getAllServeEvents().isEmpty());
    }

    assertThat(stops(200)).containsExactly("late");
    await().atMost(PATIENCE).until(opening::isDone);
  }

  /** Opens a session, and exits without closing anything. */
  static final class Careless {
    private Careless() {}

    public static void main(String[] arguments) {
      var cloud = BrowserUseCloud.builder(Secret.of(KEY)).api(URI.create(arguments[0])).build();
      SessionManager.builder().browsers(cloud).build().open();
    }
  }

  @Test
  void exitOfTheJvmStopsWhatIsLeft() throws Exception {
    Process child =
        ChildJvm.of(Careless.class, "http://127.0.0.1:" + API.port() + "/api/v4").start();
    try {
      assertThat(child.waitFor()).isZero();
    } finally {
      child.destroyForcibly();
    }

    assertThat(stops(200)).containsExactly("one");
  }

  @ParameterizedTest
  @CsvSource({
    "401,INVALID_CONFIG",
    "429,LIMIT_REACHED",
    "500,BROWSER_UNAVAILABLE",
    "201,BROWSER_UNAVAILABLE"
  })
  void refusalIsCodedAndNeitherQuotedNorRepeated(int status, ErrorCode code) {
    API.stubFor(post(BROWSERS).willReturn(status(status).withBody("{" + KEY)));
    try (SessionManager sessions = manager(cloud())) {
      assertFails(code, sessions::open);
    }

    assertThat(API.getAllServeEvents()).hasSize(1);
  }

  @Test
  void liveViewGoesOnlyToTheHolderAndOnlyIfAskedFor(@TempDir Path home) throws Exception {
    BlockingQueue<Invitation> invitations = new LinkedBlockingQueue<>();
    try (Store store = Store.inFolder(home);
        Gateway gateway = Gateway.builder().start();
        HandoffClient people =
            HandoffClient.builder(gateway).store(store).notifier(invitations::add).build()) {
      try (SessionManager sessions = manager(cloud())) {
        people.takeover(sessions.open(), "Log in");
        try (LinkSocket holder = LinkSocket.open(invitations.take().link().reveal())) {
          holder.takeOver().await("Picture");
          holder.handBack();
          assertThat(holder.received("Embed")).isEmpty();
        }
      }
      API.resetRequests();

      try (SessionManager sessions = manager(cloud().unsafeEmbedLiveView());
          TestPeople browser = new TestPeople(BrowserFinder.find(true).orElseThrow());
          TestPerson person = browser.onPhone()) {
        Session session = sessions.open();
        session.page().setContent("<h1>Staged</h1>");
        Handoff handoff = people.takeover(session, "Log in");
        String link = invitations.take().link().reveal();
        try (LinkSocket bystander = LinkSocket.open(link)) {
          bystander.await("Picture");
          useTheLiveView(person, link);
          bystander.await("Finished");
          assertThat(bystander.received("Embed")).isEmpty();
        }

        assertThat(handoff.await().status()).isEqualTo(HandoffStatus.DONE);
        assertThat(session.page().innerText("h1")).isEqualTo("Staged");
        assertThat(API.getAllServeEvents()).as("one start and no stop").hasSize(1);
      }
    }
  }

  private static void useTheLiveView(TestPerson person, String link) {
    Page page = person.page();
    var view = new Route.FulfillOptions().setContentType("text/html").setBody("<h1>Provider</h1>");
    page.context().route(url -> url.startsWith("https:"), route -> route.fulfill(view));
    person.open(link).sees("Waiting for you");
    assertThat(page.content()).doesNotContain("s3cret");

    person.button("Take over").click();
    assertThat(page.frameLocator("#embed").locator("h1").innerText()).isEqualTo("Provider");
    assertThat(page.getByText("Open in a new tab").getAttribute("href")).isEqualTo(LIVE);
    page.reload();
    person.button("More time").click();
    person.button("Usher's view").click();
    assertThat(page.locator("iframe").count()).isZero();
    person.button("Provider's view").click();

    person.handBack();
    assertThat(page.content()).doesNotContain("s3cret");
  }
}
