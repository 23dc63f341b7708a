package dev.usher.desktop;

import static dev.usher.desktop.Bots.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.WatchLink;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.testing.Screens;
import dev.usher.testing.TestPeople;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What reaches a page in the bot's browser from a person's keyboard, clipboard and fingers. */
@Tag("services")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AtTheScreenTest {
  /** Far more characters that the keyboard lacks than it has spare keys. */
  private static final String FOREIGN =
      "Пароль-2026 ÄäÖößÉé£€ ΩωΣς İı 天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏 שלום 🔑 Съешь ещё этих булок";

  private static final String PAGE =
      """
      <!doctype html><meta charset=utf-8><title>Notes</title>
      <body style="margin: 0; height: 5000px">
      <textarea id=text style="width: 60vw; height: 90vh; font-size: 32px"></textarea>
      <script>presses = []; onmousedown = e => presses.push([e.screenX, e.screenY])</script>""";

  private Bots bots;
  private Desktop desktop;
  private Gateway gateway;
  private HandoffClient client;
  private TestPeople people;
  private TestSite site;
  private SessionManager sessions;
  private Session browser;
  private Page page;

  @BeforeAll
  void start(@TempDir Path home) {
    bots = new Bots(home);
    desktop = bots.handle("ada");
    desktop.start();
    gateway = Gateway.builder().cluster(bots.store).start();
    client = HandoffClient.builder(gateway).store(bots.store).build();
    people = new TestPeople(BrowserFinder.find(true).orElse(null));
    site = new TestSite().page("/", PAGE);
    sessions = SessionManager.builder().build();
    browser = desktop.browser(sessions);
    page = browser.page();
  }

  @BeforeEach
  void focusTheText() {
    page.navigate(site.url());
    page.bringToFront();
    eventually()
        .until(
            () -> {
              desktop.click(300, 400);
              return page.evaluate("presses.length > 0").equals(true);
            });
  }

  @AfterEach
  void release() {
    if (desktop.status().state() != DesktopStatus.State.STOPPED) {
      desktop.forceRelease();
    }
  }

  @AfterAll
  void stop() {
    people.close();
    sessions.close();
    site.close();
    client.close();
    gateway.close();
    bots.close();
  }

  @Test
  void theAgentsTextArrivesWhole() {
    desktop.type(FOREIGN);

    awaitText(FOREIGN);
  }

  @Test
  void aPasteArrivesWholeThoughHandBackFollowsAtOnce() {
    String text = FOREIGN + new String(IntStream.range(0x4E00, 0x4F00).toArray(), 0, 0x100);
    try (TestPerson person = inControl(people.atDesktop())) {
      Keyboard keys = person.page().keyboard();
      keys.type("Wrong");
      keys.press("Control+a");
      paste(person, text + "\n");
      keys.press("Shift+Escape");
      keys.press("Enter");
      person.sees("Handed back");
    }

    awaitText(text);
    assertThat(bots.x("ada", "xdotool", "search", "--name", "Task Manager")).isEmpty();
  }

  @Test
  void whatIsCopiedOnTheDesktopIsPastedThereAndNeverByTheAgent() {
    try (TestPerson person = inControl(people.atDesktop())) {
      Keyboard keys = person.page().keyboard();
      keys.type("4242");
      // With Command, as on a Mac.
      List.of("Shift+Home", "Meta+c", "End", "Control+v").forEach(keys::press);
      Screens.photograph(person.page(), "desktop-in-control");
      person.handBack();
    }
    awaitText("42424242");

    desktop.press("Control+v");
    desktop.click(300, 400, MouseButton.MIDDLE);
    desktop.type(".");

    awaitText("42424242.");
  }

  @Test
  void aPhoneZoomsAndPansItsOwnPictureAndTypes() {
    try (WatchLink link = client.watchAllowingTakeover(desktop);
        TestPerson person = watching(people.onPhone(), link.link().reveal())) {
      double whole = screen(person).width;
      touch(person, List.of(150, 250), List.of(100, 300));
      eventually().until(() -> Math.round(screen(person).width) == Math.round(2 * whole));

      person.button("Take over").tap();
      person.sees("You are in control");
      touch(person, List.of(150, 250), List.of(125, 275));
      eventually().until(() -> Math.round(screen(person).width) == Math.round(3 * whole));
      double before = screen(person).x;
      touch(person, List.of(100), List.of(150), List.of(200));
      BoundingBox shown = screen(person);
      assertThat(shown.x).isGreaterThan(before + 90);
      double scale = shown.width / 1280;
      person.page().touchscreen().tap(shown.x + 500.5 * scale, shown.y + 300.5 * scale);
      person.button("Keyboard").tap();
      person.page().keyboard().insertText("wrong");
      person.page().keyboard().press("Control+a");
      person.page().keyboard().insertText("Пароль");

      person.page().setViewportSize(667, 375);
      for (String name : List.of("Keyboard", "Zoom in", "Hand back")) {
        BoundingBox button = person.button(name).boundingBox();
        assertThat(button.y + button.height).as(name).isLessThanOrEqualTo(375);
      }
      Screens.photograph(person.page(), "desktop-phone");
      person.button("Hand back").tap();
      person.sees("The agent is in control");
    }

    awaitText("Пароль");
    assertThat(page.evaluate("presses.at(-1).join() + ' at ' + devicePixelRatio"))
        .isEqualTo("500,300 at 1");
  }

  @Test
  void theBrowserOffersToSaveNoPasswordEvenIfTheAgentTurnsThatOn() {
    assertThat(passwordManagersLogOfALogin()).contains("Saving disabled");

    page.navigate("chrome://password-manager/settings");
    page.evaluate("chrome.settingsPrivate.setPref('credentials_enable_service', true)");

    assertThat(passwordManagersLogOfALogin()).doesNotContain("Saving disabled", "Decision: ASK");
  }

  private String passwordManagersLogOfALogin() {
    String form = "<form method=post action=/in><input name=u><input type=password name=p><button>";
    site.page("/login", form).page("/in", "<title>Welcome</title>");
    try (Page log = page.context().newPage()) {
      log.navigate("chrome://password-manager-internals");
      page.bringToFront();
      page.navigate(site.url("/login"));
      page.click("[name=u]");
      desktop.type("alice\topen sesame\n");
      page.waitForURL("**/in");
      eventually().until(() -> log.innerText("body").contains("Decision: "));
      return log.innerText("body");
    }
  }

  @Test
  void aWatcherSeesAnotherClientsRequestAndAnswersIt() {
    Desktop agentsHandle = bots.handle("ada");
    try (Gateway other = Gateway.builder().cluster(bots.store).start();
        HandoffClient agents = HandoffClient.builder(other).store(bots.store).build();
        WatchLink link = client.watchAllowingTakeover(desktop);
        TestPerson person = watching(people.atDesktop(), link.link().reveal())) {
      Handoff first = agents.takeover(agentsHandle, "Approve the refund");
      person.sees("Waiting for you").sees("Approve the refund");
      Screens.photograph(person.page(), "desktop-asked");
      person.button("Decline").click();
      assertThat(first.await().status()).isEqualTo(HandoffStatus.DECLINED);
      person.sees("The agent is in control");

      Handoff second = agents.takeover(agentsHandle, "Type the code");
      person.sees("Type the code").button("Take over").click();
      person.sees("You are in control").page().locator("#screen canvas").waitFor();
      person.page().keyboard().type("123456");
      person.button("Hand back").click();

      assertThat(second.await().status()).isEqualTo(HandoffStatus.DONE);
    }
    awaitText("123456");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aWatcherIsToldThatTheDesktopHasStopped() {
    try (WatchLink link = client.watch(desktop);
        TestPerson person = watching(people.atDesktop(), link.link().reveal())) {
      desktop.stop();

      Screens.photograph(person.sees("the desktop has stopped").page(), "desktop-stopped");
    }
  }

  private void awaitText(String expected) {
    eventually().untilAsserted(() -> assertThat(page.inputValue("#text")).isEqualTo(expected));
  }

  private TestPerson inControl(TestPerson person) {
    watching(person, client.takeover(desktop, "Fill in the note").link().orElseThrow().reveal());
    person.button("Take over").click();
    return person.sees("You are in control");
  }

  private static TestPerson watching(TestPerson person, String link) {
    person.open(link).page().locator("#screen canvas").waitFor();
    return person;
  }

  private static BoundingBox screen(TestPerson person) {
    return person.page().locator("#screen canvas").boundingBox();
  }

  private static void paste(TestPerson person, String text) {
    person.page().context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    person.page().evaluate("text => navigator.clipboard.writeText(text)", text);
    person.page().keyboard().press("Control+v");
  }

  /** Moves fingers along the top of the stage, without resting. Each step has every finger's x. */
  @SafeVarargs
  private static void touch(TestPerson person, List<Integer>... steps) {
    CDPSession device = person.page().context().newCDPSession(person.page());
    double y = person.page().locator("#stage").boundingBox().y + 30;
    double stamp = System.currentTimeMillis() / 1000.0;
    for (int step = 0; step <= steps.length; step++) {
      String type = step == 0 ? "touchStart" : step < steps.length ? "touchMove" : "touchEnd";
      Stream<Integer> fingers = step < steps.length ? steps[step].stream() : Stream.empty();
      List<String> points = fingers.map(x -> "{x: " + x + ", y: " + y + "}").toList();
      String event = "{type: %s, timestamp: %s, touchPoints: %s}".formatted(type, stamp, points);
      device.send("Input.dispatchTouchEvent", JsonParser.parseString(event).getAsJsonObject());
    }
  }
}
