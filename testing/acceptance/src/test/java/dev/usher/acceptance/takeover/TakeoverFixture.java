package dev.usher.acceptance.takeover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.event.UsherEvent;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.internal.Resources;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import dev.usher.testing.TestPeople;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A real gateway, a real browser for the agent, and another for the person. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TakeoverFixture {
  private static final String PAGE_HEAD =
      """
      <!doctype html><meta name=viewport content="width=device-width"><title>Staged</title>
      <style>body, form { margin: 0 }
      .row { display: flex; box-sizing: border-box; width: 300px; height: 50px; margin: 0 }</style>
      """;

  final List<String> received = new CopyOnWriteArrayList<>();
  final List<UsherEvent> events = new CopyOnWriteArrayList<>();
  final MovableClock sessionClock = new MovableClock();
  Store store;
  Gateway gateway;
  HandoffClient handoffs;
  SessionManager sessions;
  TestPeople people;

  // What the test in progress has staged.
  TestSite site;
  Session session;
  Page page;
  Handoff handoff;

  private final Deque<AutoCloseable> owned = new ArrayDeque<>();
  private final List<String> pageErrors = new CopyOnWriteArrayList<>();

  @BeforeAll
  void start(@TempDir Path folder) {
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
    store = Store.inFolder(folder);
    gateway = Gateway.builder().start();
    handoffs = HandoffClient.builder(gateway).store(store).listener(events::add).build();
    sessions =
        SessionManager.builder()
            .clock(sessionClock)
            .idleTimeout(Duration.ofMinutes(1))
            .listener(events::add)
            .build();
    people = new TestPeople(BrowserFinder.find(true).orElseThrow());
  }

  @AfterEach
  void clearUp() throws Exception {
    while (!owned.isEmpty()) {
      owned.pop().close();
    }
    events.clear();
    List<String> errors = List.copyOf(pageErrors);
    pageErrors.clear();
    assertThat(errors).as("errors in the takeover page").isEmpty();
  }

  @AfterAll
  void stop() {
    people.close();
    sessions.close();
    handoffs.close();
    gateway.close();
    store.close();
  }

  <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  /** Opens a session on one of this package's pages. Its controls are rows 50 px high. */
  void stage(String name) {
    site = own(new TestSite());
    site.page("/", Resources.text(TakeoverFixture.class, name));
    site.page("/frame", Resources.text(TakeoverFixture.class, "frame.html"));
    // A passkey needs a host name.
    stageAt("http://localhost:" + site.port() + "/");
  }

  /**
   * Serves a page that fits any screen, on a site that notes in {@link #received} what is posted to
   * {@code /sent}. An element with the class {@code row} is 50 px high, so row N starts at 50 N.
   */
  void serve(String body) {
    site = own(new TestSite());
    received.clear();
    site.page("/", PAGE_HEAD + body);
    site.on(
        "/sent",
        exchange -> {
          if (exchange.getRequestMethod().equals("POST")) {
            received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          }
          exchange.getResponseHeaders().set("Cache-Control", "no-store");
          TestSite.reply(exchange, 200, "text/html", "<title>Sent</title><h1>Thank you</h1>");
        });
  }

  void stageHtml(String body) {
    serve(body);
    stageAt(site.url("/"));
  }

  /** Waits until the site has had this many posts, and returns them all. */
  List<String> awaitPosts(int count) {
    eventually().until(() -> received.size() >= count);
    return List.copyOf(received);
  }

  /** Waits until the page knows the site's fields, as it does by the time a person can aim. */
  static TestPerson withFields(TestPerson person) {
    person.page().waitForFunction("() => document.querySelector('#fields label')");
    return person;
  }

  void stageAt(String url) {
    session = own(sessions.open(URI.create(url)));
    page = session.page();
  }

  String ask() {
    return ask("Finish this step");
  }

  String ask(String brief) {
    handoff = handoffs.takeover(session, brief);
    return link(handoff);
  }

  static String link(Handoff handoff) {
    return handoff.link().orElseThrow().reveal();
  }

  TestPerson atDesktop() {
    return watched(people.atDesktop());
  }

  TestPerson onPhone() {
    return watched(people.onPhone());
  }

  static TestPerson pressRow(TestPerson person, int row) {
    return person.press(60, 50 * row + 25);
  }

  void handBack(TestPerson person) {
    person.handBack();
    handoff.await();
  }

  /** Starts a call on the agent's thread, and returns once it is waiting for the browser. */
  static <T> CompletableFuture<T> inFlight(Supplier<T> call) {
    CompletableFuture<Thread> agent = new CompletableFuture<>();
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(
            call,
            task -> {
              agent.complete(new Thread(task));
              agent.join().start();
            });
    eventually().until(() -> agent.join().getState().name().endsWith("WAITING"));
    return result;
  }

  static void assertFenced(ThrowingCallable call) {
    assertThatThrownBy(call).hasStackTraceContaining("human_has_control");
  }

  static ConditionFactory eventually() {
    return Awaitility.await().pollInSameThread().atMost(Duration.ofMinutes(1));
  }

  private TestPerson watched(TestPerson person) {
    person.page().onPageError(pageErrors::add);
    person
        .page()
        .onConsoleMessage(
            message -> {
              if (message.text().contains("Content Security Policy")) {
                pageErrors.add(message.text());
              }
            });
    return own(person);
  }
}
