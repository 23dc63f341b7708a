package dev.usher.acceptance.takeover;

import static dev.usher.testing.Archives.unzipped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.ViewportSize;
import dev.usher.event.UsherEvent.LeaseEvent;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.session.Session;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent can do and learn while a person has its page. */
class FencedAgentTest extends TakeoverFixture {
  private static final String TYPED = "hunter2typedbyperson";

  @Test
  void waitingClickNeverLandsAndTheKeptPageWorksAgainAfterwards() {
    stage("controls.html");
    page.evaluate(
        """
        const button = document.getElementById('send');
        button.disabled = true;
        window.clicks = 0;
        button.onclick = () => { clicks++ };
        oninput = () => { button.disabled = false };
        0
        """);
    ViewportSize size = page.viewportSize();
    Locator send = page.locator("#send");
    CompletableFuture<String> click =
        inFlight(
            () -> {
              send.click();
              return "landed";
            });

    // The caution makes the stage shorter, and a phone is not fitted again for that.
    TestPerson person = onPhone().open(ask()).sees("run its own script").takeOver();
    person.fill(Map.of("Text", "enables the button"));

    assertFenced(click::join);
    assertFenced(send::click);
    assertFenced(page::content);
    assertFenced(page::screenshot);
    assertFenced(page::reload);
    assertFenced(page::close);
    assertFenced(() -> page.evaluate("1"));
    assertFenced(() -> page.keyboard().press("a"));
    assertFenced(() -> page.context().cookies());
    assertFenced(() -> page.context().newPage());
    assertFenced(session::capture);
    handBack(person);

    assertThat(send.isEnabled()).isTrue();
    assertThat(page.evaluate("clicks")).isEqualTo(0);
    send.click();
    assertThat(page.evaluate("clicks")).isEqualTo(1);
    assertThat(page.evaluate("[innerWidth, innerHeight]"))
        .isEqualTo(List.of(size.width, size.height));
  }

  @Test
  void whatThePersonTypedIsInNoResultEventLogOrTrace(@TempDir Path folder) throws IOException {
    ByteArrayOutputStream logged = new ByteArrayOutputStream();
    PrintStream stderr = System.err;
    own(() -> System.setErr(stderr));
    System.setErr(new PrintStream(logged, true, UTF_8));
    stage("controls.html");
    CompletableFuture<String> received = new CompletableFuture<>();
    site.on(
        "/send",
        exchange -> {
          received.complete(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          TestSite.reply(exchange, 200, "text/plain", "ok");
        });
    List<String> heard = new CopyOnWriteArrayList<>();
    page.onRequest(request -> heard.add(request.url() + request.postData()));
    page.onConsoleMessage(message -> heard.add(message.text()));
    page.route("**/send*", route -> heard.add(route.request().url()));
    session.startTracing();
    page.fill("#text", "before the handoff");

    String link = ask();
    TestPerson person = atDesktop().open(link).takeOver();
    pressRow(person, 7).page().keyboard().type(TYPED);
    pressRow(person, 8);
    assertThat(received.join()).isEqualTo(TYPED);
    handBack(person);
    page.fill("#text", "after the handoff");
    page.evaluate("console.log('listening again')");
    page.waitForCondition(() -> heard.contains("listening again"));
    session.stopTracing(folder.resolve("trace.zip"));

    HandoffResult result = handoff.await();
    String trace = unzipped(folder.resolve("trace.zip"));
    assertThat(trace).contains("#text");
    assertThat(
            List.of(
                result.message(),
                events,
                heard,
                session.consoleLog(),
                session.networkLog(),
                page.requests().stream().map(request -> request.url()).toList(),
                logged.toString(UTF_8),
                trace))
        .allSatisfy(
            place ->
                assertThat(place.toString()).doesNotContain(TYPED, URI.create(link).getFragment()));
  }

  @Test
  void captureFromBeforeTakeOverIsDroppedThoughItEndsAfterHandBack() {
    stage("controls.html");
    CompletableFuture<Void> asked = new CompletableFuture<>();
    CompletableFuture<Void> answer = new CompletableFuture<>();
    own(() -> answer.complete(null));
    site.on(
        "/hold",
        exchange -> {
          asked.complete(null);
          answer.join();
          TestSite.reply(exchange, 200, "text/plain", "");
        });
    CompletableFuture<Object> capture =
        inFlight(() -> page.evaluate("fetch('/hold').then(() => password.value)"));
    asked.join();

    own(LinkSocket.open(ask())).takeOver().fill("Password", TYPED).handBack();
    answer.complete(null);

    assertFenced(capture::join);
  }

  @Test
  void socketThatDropsOrClosesWithoutACodeLeavesTheAgentFenced() {
    stage("controls.html");
    String link = ask();
    LinkSocket.open(link).takeOver().close();
    eventually().until(() -> handoff.status() == HandoffStatus.INTERRUPTED);
    assertFenced(page::content);

    TestPerson person = atDesktop();
    person
        .page()
        .addInitScript(
            "WebSocket = class extends WebSocket { constructor(u) { super(u); self.socket = this } }");
    person.open(link).sees("No one is in control").takeOver();
    // The page is kept from reconnecting until the drop has been seen.
    person
        .page()
        .evaluate("() => { self.retry = socket.onclose; socket.onclose = null; socket.close() }");
    eventually().until(() -> leaseStates().size() == 5);
    assertFenced(page::content);
    person.page().evaluate("retry()");
    eventually().until(() -> leaseStates().size() == 6);
    assertFenced(page::content);
    person.page().reload();
    handBack(person.sees("You are in control"));

    assertThat(leaseStates())
        .startsWith("WAITING", "HUMAN", "INTERRUPTED", "HUMAN", "INTERRUPTED", "HUMAN")
        .containsOnlyOnce("AGENT")
        .endsWith("AGENT");
  }

  @Test
  void idleCleanUpWaitsForThePerson() {
    stage("controls.html");
    Session unused = own(sessions.open());
    LinkSocket person = own(LinkSocket.open(ask())).takeOver();

    eventually()
        .until(
            () -> {
              sessionClock.advance(Duration.ofMinutes(5));
              return unused.isClosed();
            });
    person.handBack();

    assertThat(handoff.await().pageKept()).isTrue();
    assertThat(page.title()).isEqualTo("Controls");
  }

  @Test
  void abandonedSessionIsClosedAndNeverHandedBack() {
    stage("controls.html");
    HandoffClient impatient =
        own(HandoffClient.builder(gateway).store(store).idleTimeout(Duration.ofMillis(1)).build());
    handoff = impatient.takeover(session, "Pay");

    own(LinkSocket.open(link(handoff))).send(Map.of("type", "takeOver"));

    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.ABANDONED);
    assertThatThrownBy(page::content).hasStackTraceContaining("session_closed");
  }

  @Test
  void hostClosingTheSessionCancelsTheHandoffAndTellsThePerson() {
    stage("controls.html");
    TestPerson person = atDesktop().open(ask()).takeOver();

    session.close();

    assertThat(handoff.status()).isEqualTo(HandoffStatus.CANCELLED);
    person.sees("This request was cancelled").sees("page was closed");
  }

  @Test
  void noSessionCanOpenTheGateway() {
    stage("controls.html");
    String link = ask();
    Session another = own(sessions.open());

    assertThatThrownBy(() -> another.page().navigate(link))
        .hasMessageContaining("ERR_BLOCKED_BY_CLIENT");
  }

  /** Of this test's session: the gateway may hear late that an earlier test's holder has left. */
  private List<String> leaseStates() {
    return events.stream()
        .filter(LeaseEvent.class::isInstance)
        .map(LeaseEvent.class::cast)
        .filter(event -> event.surfaceId().equals(session.id()))
        .map(event -> event.to().name())
        .toList();
  }

  @Test
  void aSessionDoesNotKeepTheViewsThatWereClosed() {
    stageHtml("<h1>Staged</h1>");
    WeakReference<List<ViewUpdate>> first = showAndClose();
    showAndClose();

    eventually()
        .until(
            () -> {
              System.gc();
              return first.get() == null;
            });
  }

  private WeakReference<List<ViewUpdate>> showAndClose() {
    List<ViewUpdate> shown = new CopyOnWriteArrayList<>();
    HandoffAccess.control(session).show(shown::add).close();
    return new WeakReference<>(shown);
  }
}
