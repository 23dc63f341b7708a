package dev.usher.desktop;

import static dev.usher.desktop.Bots.assertFails;
import static dev.usher.desktop.Bots.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.usher.ErrorCode;
import dev.usher.desktop.DesktopStatus.State;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.WatchLink;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.store.Store;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.MovableClock;
import dev.usher.testing.TestPeople;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Xvnc, and people in a real browser that runs noVNC. */
@Tag("services")
class TakeoverTest {
  private static Bots bots;
  private static Desktop desktop;
  private static Gateway gateway;
  private static HandoffClient client;
  private static TestPeople people;

  @BeforeAll
  static void start(@TempDir Path home) {
    bots = new Bots(home);
    desktop = bots.handle("ada");
    desktop.start();
    gateway = Gateway.builder().start();
    client = HandoffClient.builder(gateway).store(bots.store).build();
    people = new TestPeople(BrowserFinder.find(true).orElse(null));
  }

  @AfterEach
  void release() {
    desktop.forceRelease();
  }

  @AfterAll
  static void stop() {
    people.close();
    client.close();
    gateway.close();
    bots.close();
  }

  private static TestPerson watching(TestPerson person, String link) {
    screen(person.open(link)).waitFor();
    return person;
  }

  private static Locator screen(TestPerson person) {
    return person.page().locator("#screen canvas");
  }

  /**
   * If the screen's socket is already closing, noVNC removes its canvas only once it has closed.
   */
  private static void losesScreen(TestPerson person) {
    screen(person).waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
  }

  private static void takeOver(TestPerson person) {
    person.button("Take over").click();
    gainsControl(person);
  }

  private static void gainsControl(TestPerson person) {
    screen(person.sees("You are in control")).waitFor();
  }

  private static void awaitContent(Path file, String content) {
    eventually().untilAsserted(() -> assertThat(file).hasContent(content));
  }

  private static void photograph(TestPerson person, String name) {
    person.page().screenshot(new Page.ScreenshotOptions().setPath(Path.of("target", name)));
  }

  @Test
  void onlyTheHoldersTypingArrivesAndASecondViewerEvictsTheFirst() {
    Path typed = bots.openTerminal(desktop);
    try (WatchLink link = client.watchAllowingTakeover(desktop);
        TestPerson first = watching(people.atDesktop(), link.link().reveal());
        TestPerson second = watching(people.onPhone(), link.link().reveal())) {
      first.picture().click();
      first.page().keyboard().type("watcher\n");

      takeOver(first);
      first.page().keyboard().type("first\n");
      awaitContent(typed, "first");
      assertFails(ErrorCode.HUMAN_HAS_CONTROL, desktop::screenshot);
      assertFails(ErrorCode.HUMAN_HAS_CONTROL, () -> desktop.type("agent\n"));
      assertFails(ErrorCode.HUMAN_HAS_CONTROL, desktop::stop);
      second.sees("hidden from all but the person in control");
      losesScreen(second);

      first.page().keyboard().down("Shift");
      second.button("Take over").click();
      // The notice shows for a few seconds only, so it is looked for first.
      first.sees("Someone else has taken over");
      gainsControl(second);
      first.page().keyboard().type("evicted\n");
      second.button("Keyboard").click();
      second.page().keyboard().insertText("second é");
      second.pressEnter();
      awaitContent(typed, "first\nsecond é");

      second.button("Hand back").click();
      screen(first.sees("The agent is in control")).waitFor();
      desktop.type("agent\n");
      awaitContent(typed, "first\nsecond é\nagent");
      desktop.press("Control+d");
      desktop.type("exit\n");
    }
  }

  @Test
  void theServerDropsInputFromAWatcherWhoSendsItAnyway() throws Exception {
    desktop.click(700, 10);
    try (WatchLink link = client.watchAllowingTakeover(desktop);
        LinkSocket page = LinkSocket.open(link.link().reveal())) {
      page.await("Desktop");
      assertThat(page.await("Standing").path("control").asText()).isEqualTo("agent");
      String ticket =
          page.send("{\"type\":\"screen\"}").await("ScreenTicket").path("ticket").asText();
      try (RawViewer viewer = new RawViewer(link.link().reveal(), ticket).greet()) {
        viewer.movePointer(5, 6).roundTrip();
        assertThat(bots.x("ada", "xdotool", "getmouselocation")).startsWith("x:700 y:10");

        page.takeOver();
        viewer.movePointer(5, 6).roundTrip();
        assertThat(bots.x("ada", "xdotool", "getmouselocation")).startsWith("x:5 y:6");

        assertThat(new RawViewer(link.link().reveal(), ticket).awaitClose()).isEqualTo(1008);
        assertThat(
                new RawViewer(link.link().reveal(), link.link().reveal().split("#")[1])
                    .awaitClose())
            .isEqualTo(1008);
        viewer.send(new byte[] {6, 0, 0, 0, 0x7F, -1, -1, -1}).awaitClose();
      }
    }
  }

  @Test
  void aPersonsLoginIsTheBotsAndFencesAnAgentInAnotherProcess() throws Exception {
    CountDownLatch loggedIn = new CountDownLatch(1);
    try (TestSite site = loginSite(loggedIn);
        TestPerson person = people.atDesktop()) {
      Bots.Remote agent = bots.remote("ada");
      assertThat(agent.ask("browser")).isEqualTo("open");
      assertThat(agent.ask("visit " + site.url("/me"))).isEqualTo("stranger");
      agent.ask("visit " + site.url("/"));
      agent.send("wait #never");

      Handoff handoff = client.takeover(desktop, "Log in to the billing portal, then hand back.");
      assertThat(agent.answer()).isEqualTo("human_has_control");
      takeOver(watching(person, handoff.link().orElseThrow().reveal()));
      person.picture().click();
      person.page().keyboard().type("open sesame");
      assertThat(agent.ask("title")).isEqualTo("human_has_control");
      assertThat(agent.ask("screenshot")).isEqualTo("human_has_control");
      photograph(person, "desktop.png");
      person.page().keyboard().press("Enter");
      loggedIn.await();
      eventually().until(() -> bots.activeWindow(desktop).contains("Welcome"));
      person.handBack();

      assertThat(handoff.await().status()).isEqualTo(HandoffStatus.DONE);
      assertThat(agent.ask("title")).isEqualTo("Welcome");
      assertThat(agent.ask("visit " + site.url("/me"))).isEqualTo("alice");

      desktop.stop();
      desktop.start();
      assertThat(agent.ask("screenshot")).isEqualTo("taken");
      assertThat(agent.ask("browser")).isEqualTo("open");
      assertThat(agent.ask("visit " + site.url("/me"))).isEqualTo("alice");
      agent.process().destroy();
    }
  }

  private static TestSite loginSite(CountDownLatch loggedIn) {
    return new TestSite()
        .page(
            "/",
            """
            <title>Billing portal</title>
            <form method=post action=/login style="font: 20px sans-serif; text-align: center">
              <label style="display: block; height: 90vh"><h1 style="padding-top: 20vh">Billing portal</h1>
              Password <input name=password type=password style="font: inherit"></label>
            </form>""")
        .on(
            "/login",
            exchange -> {
              String form =
                  new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
              if (form.equals("password=open+sesame")) {
                exchange.getResponseHeaders().add("Set-Cookie", "who=alice; Max-Age=3600");
              }
              TestSite.reply(exchange, 200, "text/html", "<title>Welcome</title>");
              loggedIn.countDown();
            })
        .on(
            "/me",
            exchange -> {
              boolean known = "who=alice".equals(exchange.getRequestHeaders().getFirst("Cookie"));
              TestSite.reply(exchange, 200, "text/plain", known ? "alice" : "stranger");
            });
  }

  @Test
  void aDroppedSocketKeepsTheFenceUntilTheHostReleases() {
    Handoff handoff = client.takeover(desktop, "Accept the dialog");
    assertThat(desktop.status().state()).isEqualTo(State.WAITING);
    LinkSocket.open(handoff.link().orElseThrow().reveal()).takeOver().close();
    eventually().until(() -> handoff.status() == HandoffStatus.INTERRUPTED);

    assertFails(ErrorCode.HUMAN_HAS_CONTROL, desktop::screenshot);
    bots.handle("ada").forceRelease();

    assertThat(desktop.screenshot()).isNotEmpty();
    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.CANCELLED);
  }

  @Test
  void aTakeoverElsewhereHidesThePictureHereAndOutlastsItsProcess() throws IOException {
    String[] idAndLink;
    try (WatchLink link = client.watchAllowingTakeover(desktop);
        TestPerson watcher = watching(people.atDesktop(), link.link().reveal())) {
      Bots.Remote owner = bots.remote("ada");
      idAndLink = owner.ask("handoff").split(" ");
      LinkSocket holder = LinkSocket.open(idAndLink[1]).takeOver();

      watcher.sees("hidden from all but the person in control");
      losesScreen(watcher);
      assertFails(ErrorCode.CONFLICT, () -> client.takeover(desktop, "A second request"));

      owner.process().destroyForcibly().onExit().join();
      holder.close();
    }
    MovableClock later = new MovableClock(Instant.now().plus(Duration.ofMinutes(5)));
    try (Store store = Store.builder().folder(bots.home).clock(later).open();
        HandoffClient sweeper = HandoffClient.builder(gateway).store(store).build()) {
      var result = sweeper.handoff(idAndLink[0]).await();
      assertThat(result.status()).isEqualTo(HandoffStatus.ABANDONED);
      assertThat(result.message()).contains("usher screen release").doesNotContain("closed");
    }
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, desktop::screenshot);
    desktop.forceRelease();
    assertThat(desktop.screenshot()).isNotEmpty();
  }

  @Test
  void theThumbnailStandsInForTheScreenAndIsMarkedWhenStale() throws IOException {
    try (WatchLink link = client.watch(desktop);
        TestPerson watcher = people.atDesktop()) {
      watcher.page().route("**/novnc/**", route -> route.abort());
      watcher.open(link.link().reveal()).sees("Thumbnail");
      watcher
          .page()
          .locator("#veil")
          .waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.HIDDEN));

      Path socket = bots.runFolder("ada").resolve("vnc");
      Path aside = Files.move(socket, socket.resolveSibling("aside"));
      try {
        watcher.sees("Stale");
      } finally {
        Files.move(aside, socket);
      }
    }
  }

  @Test
  void anotherGatewayOfTheClusterCarriesTheScreen() {
    try (Gateway front = Gateway.builder().cluster(bots.store).start();
        Gateway back =
            Gateway.builder().publicUrl(front.publicUrl()).port(0).cluster(bots.store).start();
        HandoffClient behind = HandoffClient.builder(back).store(bots.store).build();
        TestPerson person = people.atDesktop()) {
      desktop.click(10, 10);
      takeOver(watching(person, behind.takeover(desktop, "Point").link().orElseThrow().reveal()));

      person.picture().hover();

      eventually()
          .until(() -> bots.x("ada", "xdotool", "getmouselocation").matches("(?s)x:6\\d\\d .*"));
      person.handBack();
    }
  }

  @Test
  void anUnreadableLeaseFencesTheAgent() {
    Store closing = Store.inFolder(bots.home);
    Desktop handle = bots.builder("ada").store(closing).build();
    closing.close();

    assertFails(ErrorCode.HUMAN_HAS_CONTROL, handle::screenshot);
  }
}
