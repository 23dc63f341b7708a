package dev.usher.session.internal.driver.router;

import static dev.usher.session.internal.driver.router.DriverRig.assertFails;
import static dev.usher.session.internal.driver.router.DriverRig.eventually;
import static dev.usher.session.internal.driver.router.DriverRig.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import dev.usher.ErrorCode;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.testing.TestSite;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one page can make the driver and the JVM hold or do. A message here may weigh 4 MB. */
@Tag("router")
class LimitsTest {
  @RegisterExtension
  static final DriverRig RIG =
      new DriverRig(new ConnectionSettings(256 << 20, 4 << 20, Duration.ofMinutes(1), Map.of()));

  private static final String POST =
      "n => fetch('/sink', {method: 'POST', body: 'x'.repeat(n)}).then(r => r.text())";

  private static Agent withSink() {
    RIG.site()
        .on(
            "/sink",
            exchange ->
                TestSite.reply(
                    exchange,
                    200,
                    "text/plain",
                    "" + exchange.getRequestBody().transferTo(OutputStream.nullOutputStream())));
    return RIG.open("<title>Fine</title>");
  }

  private static List<String> linesOf(Agent agent) {
    List<String> lines = new CopyOnWriteArrayList<>();
    BrowserHandle.of(agent.link()).onConsole(line -> lines.add(line.text()));
    BrowserHandle.of(agent.link()).onPageError(line -> lines.add(line.text()));
    return lines;
  }

  private static long heldUnder(RemoteObject object) {
    synchronized (object.router.lock) {
      return object.initializer().toString().length()
          + object.children.stream().mapToLong(LimitsTest::heldUnder).sum();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"'x'.repeat(3e6)", "Array(50000).fill(1)", "{ throw new Error('x'.repeat(3e6)) }"})
  void aResultThatIsTooLargeFailsItsOwnCallAndNothingElse(String body) {
    Agent agent = RIG.open("<title>Fine</title>");

    assertFails(ErrorCode.LIMIT_REACHED, "too large", () -> agent.page().evaluate("() => " + body));
    assertFails(ErrorCode.LIMIT_REACHED, "too large", () -> agent.inPage("() => " + body));

    assertThat(agent.page().title()).isEqualTo("Fine");
    assertThat((String) agent.page().evaluate("'x'.repeat(1e6)")).hasSize(1_000_000);
  }

  @Test
  void aLocatorsTextThatIsTooLargeIsRefusedAndNotRetried() {
    Agent agent =
        RIG.open(
            "<p hidden></p><script>document.querySelector('p').append('x'.repeat(3e6))</script>");

    assertFails(
        ErrorCode.LIMIT_REACHED, "too large", () -> agent.page().locator("p").textContent());
    assertFails(ErrorCode.LIMIT_REACHED, "too large", () -> agent.page().content());
  }

  @Test
  void aHugeLineOrErrorBecomesANoteOfItsSize() {
    Agent agent = RIG.open("");
    List<String> lines = linesOf(agent);

    agent
        .page()
        .evaluate(
            "() => { console.log('x'.repeat(5 << 20)); reportError('x'.repeat(3 << 20)); console.log('end'); }");

    eventually(() -> lines.contains("end"));
    assertThat(lines).hasSize(3).startsWith("[Usher left out a message of 5 MB]");
    assertThat(lines.get(1)).contains("[Usher left out a message of");
  }

  @Test
  void aFloodOfLinesIsThinnedAndTheTabStillWorks() {
    Agent agent = RIG.open("");
    List<String> lines = linesOf(agent);

    agent.page().evaluate("() => { for (let i = 0; i < 20000; i++) console.log(i); }");
    agent.page().setContent("<title>Again</title>");

    agent.control().flush();
    assertThat(lines)
        .startsWith("0", "1")
        .contains("1999", "[Usher left out messages that came too fast]")
        .hasSizeLessThan(15_000);
    assertThat(agent.page().title()).isEqualTo("Again");
  }

  @Test
  void aWorkersFloodsAndHugeLinesAreThinnedToo() {
    Agent agent = RIG.open("");
    List<String> lines = linesOf(agent);

    agent
        .page()
        .evaluate(
            "code => void new Worker(URL.createObjectURL(new Blob([code])))",
            "console.log('x'.repeat(5 << 20)); for (let i = 0; i < 20000; i++) console.log(i);");

    eventually(() -> lines.contains("[Usher left out messages that came too fast]"));
    assertThat(lines).startsWith("[Usher left out a message of 5 MB]", "0", "1");
  }

  @Test
  void aHugeLineNeverLeavesItsPage() {
    Agent agent = RIG.open("");

    // The pipe's own note would be a warning.
    ConsoleMessage note =
        agent
            .page()
            .waitForConsoleMessage(
                () -> agent.page().evaluate("console.info('x'.repeat(5 << 20))"));

    assertThat(note.type()).isEqualTo("info");
    assertThat(note.text()).isEqualTo("[Usher left out a message of 5 MB]");
  }

  @Test
  void aLineKeepsItsPlaceAndItsValues() {
    Agent agent = RIG.open("<script>\n\nfunction speak() { console.warn('a', {b: 1}); }</script>");

    ConsoleMessage line =
        agent.page().waitForConsoleMessage(() -> agent.page().evaluate("speak()"));

    assertThat(line.location()).isEqualTo(agent.page().url() + ":2:27");
    assertThat(line.args()).map(JSHandle::jsonValue).containsExactly("a", Map.of("b", 1));
  }

  @Test
  void aPageThatImitatesOrUpsetsTheRestraintStillLogs() {
    Agent agent =
        RIG.open(
            """
            <script>Object.prototype.get = () => 1;
            function usherRestraint() { console.dir('a'); console.log.bind(console)('b'); }
            //# sourceURL=a.js?}
            </script>""");
    List<String> lines = linesOf(agent);

    agent.page().evaluate("usherRestraint()");

    eventually(() -> lines.equals(List.of("a", "b")));
  }

  @Test
  void aPageHearsItsOwnHugeErrorsAndNoNote() {
    Agent agent =
        RIG.open(
            """
            <script>var heard = [];
            onerror = text => void heard.push(text.length);
            onunhandledrejection = event => void heard.push(event.reason.length);</script>""");
    List<String> lines = linesOf(agent);

    agent
        .page()
        .evaluate("() => { reportError('x'.repeat(3e6)); Promise.reject('x'.repeat(4e6)); }");

    eventually(() -> lines.size() == 2);
    assertThat(lines.get(0)).contains("[Usher left out a message of 3 MB]");
    assertThat(lines.get(1)).contains("[Usher left out a message of 4 MB]");
    assertThat(agent.page().evaluate("heard"))
        .isEqualTo(List.of("Uncaught ".length() + 3_000_000, 4_000_000));
  }

  @Test
  void aTabThatWritesMuchStopsReportingAndThenReportsAgain() {
    Agent agent = RIG.open("");
    List<String> lines = linesOf(agent);
    Cdp cdp = get(agent.control().cdp(agent.remote()));
    List<String> heard = new CopyOnWriteArrayList<>();
    cdp.on("DOMStorage.domStorageItemAdded", event -> heard.add(Json.text(event, "key")));
    cdp.on("DOMStorage.usherPaused", event -> heard.add("paused"));
    cdp.on("DOMStorage.usherResumed", event -> heard.add("resumed"));
    get(cdp.send("DOMStorage.enable", Json.object()));

    agent
        .page()
        .evaluate(
            "() => { for (let i = 0; i < 2; i++) localStorage.setItem('big', i + 'x'.repeat(4e6)); }");
    eventually(() -> heard.contains("resumed"));
    agent.page().evaluate("sessionStorage.small = localStorage.big.slice(0, 2)");

    eventually(() -> heard.contains("small"));
    assertThat(heard).containsSubsequence("paused", "resumed", "small");
    assertThat(agent.page().evaluate("sessionStorage.small")).isEqualTo("1x");
    assertThat(lines).isEmpty();
  }

  @Test
  void aLargeArgumentArrivesWhole() {
    Agent agent = RIG.open("");

    assertThat(agent.page().evaluate("text => text.length", "é".repeat(5_000_000)))
        .isEqualTo(5_000_000);
    assertThat(agent.page().evaluate("text => text", "next")).isEqualTo("next");
  }

  @ParameterizedTest
  @ValueSource(ints = {1_700_000, 6_000_000})
  void aBodyThatIsTooLargeIsSentWholeAndReportedAsAbsent(int size) {
    Agent agent = withSink();
    List<Request> routed = new ArrayList<>();
    agent
        .page()
        .route(
            "**/sink",
            route -> {
              routed.add(route.request());
              route.resume();
            });

    assertThat(agent.page().evaluate(POST, size)).isEqualTo("" + size);

    assertThat(routed).singleElement().extracting(Request::postData).isNull();
  }

  @Test
  void argumentsThatAreTooLargeAreRefusedAndNotPassedInPart() {
    Agent agent = RIG.open("");
    agent.page().exposeFunction("size", arguments -> arguments[0].toString().length());

    assertThat(agent.page().evaluate("size('x'.repeat(3e6)).catch(e => e.message)"))
        .isEqualTo("The arguments are too large");
  }

  @Test
  void oldBodiesAreReleasedAndTheNewestCanStillBeRead() {
    Agent agent = withSink();
    BrowserHandle.of(agent.link()).onRequest(request -> {});

    for (int i = 0; i < 20; i++) {
      agent.page().evaluate(POST, 1_000_000);
    }

    assertThat(heldUnder(agent.remote())).isLessThan(5_000_000);
    List<Request> requests = agent.page().requests();
    assertThat(requests.get(requests.size() - 1).postData()).hasSize(1_000_000);
  }

  @Test
  void aListenerGetsEveryBodyAndWhatItKeepsStaysUsable() {
    Agent agent = withSink();
    List<Request> heard = new ArrayList<>();
    agent.page().onRequest(heard::add);

    for (int i = 0; i < 30; i++) {
      agent.page().evaluate(POST, 1_000_000);
    }

    assertThat(heldUnder(agent.remote())).isLessThan(26_000_000);
    assertThat(heard).hasSize(30).allMatch(request -> request.postDataBuffer().length == 1_000_000);
    assertThat(heard.get(0).response().status()).isEqualTo(200);
  }

  @Test
  void theArgumentsOfOldLinesAreReleased() {
    Agent agent = RIG.open("");
    List<String> lines = linesOf(agent);

    agent.page().evaluate("() => { for (let i = 0; i < 100; i++) console.log('x'.repeat(1e5)); }");

    eventually(() -> lines.size() == 100);
    assertThat(heldUnder(agent.remote())).isLessThan(3_000_000);
  }

  @Test
  void oldRequestsAreForgottenAndThePageStillListsItsLatest() {
    Agent agent = withSink();
    BrowserHandle.of(agent.link()).onRequest(request -> {});
    BrowserHandle.of(agent.link()).onAnyResponse(() -> {});
    String posts =
        """
        async () => {
          const options = {method: 'POST', headers: {padding: 'x'.repeat(20000)}};
          for (let i = 0; i < 400; i++) await fetch('/sink', options).then(answer => answer.text());
        }""";
    int before = agent.link().router.heldCount();

    agent.page().evaluate(posts);

    assertThat(agent.link().router.heldCount() - before).isLessThan(2 * 330);
    assertThat(agent.page().requests())
        .hasSizeGreaterThan(50)
        .allMatch(request -> request.response().ok());
  }

  @Test
  void whatRemovedFramesAndEarlierDocumentsHeldIsReleased() {
    RIG.site()
        .on(
            "/heavy",
            exchange -> {
              exchange.getResponseHeaders().set("X-Padding", "x".repeat(100_000));
              TestSite.reply(exchange, 200, "text/html", "<title>Heavy</title>");
            });
    Agent agent = RIG.open("");
    Response first = agent.page().navigate(RIG.site().url("/heavy?first"));

    for (int i = 0; i < 30; i++) {
      agent.page().navigate(RIG.site().url("/heavy?" + i));
      agent
          .page()
          .evaluate(
              """
          async () => {
            const frame = Object.assign(document.createElement('iframe'), {src: '/heavy#' + 'x'.repeat(1e5)});
            await new Promise(loaded => document.body.append(Object.assign(frame, {onload: loaded})));
            frame.remove();
          }""");
    }

    assertThat(heldUnder(agent.remote())).isLessThan(3_000_000);
    assertThat(first.headers().get("x-padding")).hasSize(100_000);
    assertThat(agent.page().requests()).isNotEmpty();
    assertThat(agent.page().mainFrame().childFrames()).isEmpty();
    assertThat(agent.page().reload().headers().get("x-padding")).hasSize(100_000);
  }

  @Test
  void anInterruptedClickDoesNotLandLater() {
    Agent agent =
        RIG.open(
            "<button disabled onclick='window.clicks++'>Go</button><script>var clicks = 0</script>");
    CompletableFuture<Thread> clicker = new CompletableFuture<>();
    var click =
        RIG.inFlight(
            agent,
            "click",
            () -> {
              clicker.complete(Thread.currentThread());
              agent.page().click("button");
            });

    get(clicker).interrupt();

    assertFails(ErrorCode.INTERRUPTED, "Interrupted", () -> get(click));
    agent.page().evaluate("document.querySelector('button').disabled = false");
    // A waiting click looks again at least twice a second.
    agent.page().waitForTimeout(1500);
    assertThat(agent.page().evaluate("clicks")).isEqualTo(0);
  }

  @Test
  void eventsThatPileUpBehindASlowListenerEndOnlyTheirSession() {
    Agent agent = RIG.open("");
    Agent neighbour = RIG.open("<title>Fine</title>");
    CompletableFuture<Void> stuck = new CompletableFuture<>();
    agent.control().on("Page", "fileChooser", event -> stuck.join());

    try {
      synchronized (agent.link().router.lock) {
        for (int i = 0; i < 4; i++) {
          agent
              .link()
              .events
              .dispatch(new Message(agent.remote(), "fileChooser", Json.object()), 200 << 20);
        }
      }

      assertThat(get(agent.link().ended()).code()).isEqualTo(ErrorCode.LIMIT_REACHED);
      assertThat(neighbour.page().title()).isEqualTo("Fine");
    } finally {
      stuck.complete(null);
    }
  }
}
