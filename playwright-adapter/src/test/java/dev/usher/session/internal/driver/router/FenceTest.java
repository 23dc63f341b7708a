package dev.usher.session.internal.driver.router;

import static dev.usher.session.internal.driver.router.DriverRig.assertFails;
import static dev.usher.session.internal.driver.router.DriverRig.eventually;
import static dev.usher.session.internal.driver.router.DriverRig.get;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.Screencast;
import com.microsoft.playwright.Tracing;
import com.microsoft.playwright.options.ConsoleMessagesFilter;
import dev.usher.ErrorCode;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.testing.TestSite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("router")
class FenceTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static final String TYPED = "correct-horse";
  private static final String POST =
      "() => fetch('/post', {method: 'POST', body: '" + TYPED + "'}).then(r => r.text())";

  @TempDir Path folder;

  private static void assertFenced(Runnable call) {
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, "person", call);
  }

  private static void assertCutShort(Future<?> call) {
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, "outcome is unknown", () -> get(call));
  }

  /** Serves a path that answers only when told to, and says when it has been asked. */
  private static CompletableFuture<Void> stall(String path, CompletableFuture<?> until) {
    CompletableFuture<Void> asked = new CompletableFuture<>();
    RIG.site()
        .on(
            path,
            exchange -> {
              asked.complete(null);
              Futures.settles(until, DriverRig.PATIENCE);
              TestSite.reply(exchange, 200, "text/html", "late");
            });
    return asked;
  }

  @Test
  void keptObjectsFailWhileFencedAndWorkAfterwards() {
    Agent agent = RIG.open("<title>Pay</title><input>");
    Page page = agent.page();
    Locator input = page.locator("input");
    var handle = page.querySelector("input");
    List<Runnable> calls =
        List.of(
            page::title,
            page::content,
            page::screenshot,
            page::consoleMessages,
            page::requests,
            input::inputValue,
            handle::inputValue,
            page.context()::cookies,
            page.context()::storageState,
            () -> input.fill("x"),
            () -> page.keyboard().press("a"),
            () -> page.request().get(RIG.site().url()),
            page.context()::newPage,
            page.context().browser()::newContext);
    long before = agent.fence().epoch();

    agent.fence().raise();
    calls.forEach(FenceTest::assertFenced);
    assertFenced(page::close);
    assertFenced(page.context()::close);
    assertFails(ErrorCode.CONFLICT, "already", agent.fence()::raise);
    assertThat(RIG.open("<title>Other</title>").page().title()).isEqualTo("Other");
    agent.fence().lower();

    calls.forEach(Runnable::run);
    assertThat(handle.inputValue()).isEqualTo("xa");
    assertThat(agent.fence().epoch()).isEqualTo(before + 2);
    page.context().close();
    assertThat(page.isClosed()).isTrue();
  }

  @Test
  void scriptInAUrlCountsAsTheAgentsScript() {
    Agent agent = RIG.open("<button>Go</button>");
    agent.page().click("button");
    assertThat(agent.link().agentRanScript()).isFalse();

    agent.page().navigate("data:text/html,<script></script>");

    assertThat(agent.link().agentRanScript()).isTrue();
  }

  @Test
  void waitingClickNeverLands() {
    Agent agent =
        RIG.open("<button disabled onclick='clicks++'>Pay</button><script>clicks = 0</script>");

    for (int round = 1; round <= 5; round++) {
      var click = RIG.inFlight(agent, "click", () -> agent.page().click("button"));
      agent.fence().raise();
      agent.inPage("() => document.querySelector('button').disabled = false");
      assertCutShort(click);
      // A click that had survived would be retrying in step with this one.
      agent.person("click", "selector", "button");
      assertThat(
              agent
                  .inPage(
                      "() => { document.querySelector('button').disabled = true; return clicks; }")
                  .getAsInt())
          .isEqualTo(round);
      agent.fence().lower();
    }
    assertThat(agent.page().evaluate("clicks")).isEqualTo(5);
  }

  @Test
  void typingStopsBeforeThePersonHasInput() {
    Agent agent = RIG.open("<input id=field>");
    agent.page().focus("input");
    var typing = RIG.start(() -> agent.page().keyboard().type("x".repeat(100_000)));
    agent.awaitInPage("() => field.value.length > 2");

    agent.fence().raise();
    int length = agent.inPage("() => field.value.length").getAsInt();

    assertCutShort(typing);
    agent.person("press", "selector", "input", "key", "y");
    assertThat(agent.inPage("() => field.value").getAsString()).isEqualTo("x".repeat(length) + "y");
  }

  @Test
  void waitForRequestDoesNotReturnThePersonsPost() {
    Agent agent = RIG.open("");
    CompletableFuture<Void> begun = new CompletableFuture<>();
    var waiting =
        RIG.start(() -> agent.page().waitForRequest("**/post", () -> begun.complete(null)));
    get(begun);

    agent.fence().raise();
    agent.inPage(POST);

    assertFenced(() -> get(waiting));
  }

  @Test
  void resultOfACallThatSleptThroughATakeoverIsDropped() {
    Agent agent = RIG.open("");
    CompletableFuture<Void> asleep = new CompletableFuture<>();
    CompletableFuture<Void> wake = new CompletableFuture<>();
    agent
        .page()
        .onConsoleMessage(
            message -> {
              if (message.text().equals("sleep")) {
                asleep.complete(null);
                get(wake);
              }
            });
    var capture = RIG.start(() -> agent.page().evaluate("console.log('sleep'), document.title"));
    get(asleep);

    agent.fence().raise();
    agent.fence().lower();
    wake.complete(null);

    assertCutShort(capture);
    assertThat(agent.page().evaluate("1")).isEqualTo(1);
  }

  @Test
  void locatorHandlerThatWasCutShortStallsNothingAfterwards() {
    Agent agent =
        RIG.open("<p id=banner>Cookies?</p><button onclick='document.title = 1'>Go</button>");

    CompletableFuture<Void> handling = new CompletableFuture<>();
    agent
        .page()
        .addLocatorHandler(
            agent.page().locator("#banner"),
            banner -> {
              handling.complete(null);
              banner.locator("a").click();
            });
    var click = RIG.start(() -> agent.page().click("button"));
    get(handling);

    agent.fence().raise();
    assertFenced(() -> get(click));
    agent.inPage("() => banner.remove()");
    agent.fence().lower();

    agent.page().click("button");
    assertThat(agent.page().title()).isEqualTo("1");
  }

  @Test
  void abortedNavigationDoesNotGoOn() {
    CompletableFuture<Void> answer = new CompletableFuture<>();
    var asked = stall("/slow", answer);
    Agent agent = RIG.open("<title>Staged</title>");
    var navigation = RIG.start(() -> agent.page().navigate(RIG.site().url("/slow")));
    get(asked);

    agent.fence().raise();
    answer.complete(null);

    assertCutShort(navigation);
    assertThat(agent.inPage("() => fetch('/slow').then(() => document.title)").getAsString())
        .isEqualTo("Staged");
  }

  @Test
  void busyScriptIsStopped() {
    var asked = stall("/begun", completedFuture(null));
    Agent agent = RIG.open("<title>Staged</title>");
    get(agent.control().cdp(agent.remote()));
    var script =
        RIG.start(
            () ->
                agent
                    .page()
                    .evaluate(
                        "() => { const x = new XMLHttpRequest(); x.open('GET', '/begun', false); x.send(); for (;;); }"));
    get(asked);

    agent.fence().raise();

    assertCutShort(script);
    assertThat(agent.inPage("() => document.title").getAsString()).isEqualTo("Staged");
    assertThat(agent.link().agentRanScript()).isTrue();
  }

  @Test
  void heldKeysAreReleasedAndTheMouseOffThePage() {
    Agent agent =
        RIG.open(
            """
        <button onclick="seen.push('click')">Pay</button>
        <script>seen = []; downs = 0; onkeydown = () => downs++;
        onkeyup = e => seen.push(e.key); onmouseup = e => seen.push('up at ' + e.clientX)</script>""");
    agent.page().hover("button");
    agent.page().mouse().down();
    agent.page().keyboard().down("Shift");
    var press =
        RIG.start(
            () ->
                agent
                    .page()
                    .keyboard()
                    .press("Alt+F2", new Keyboard.PressOptions().setDelay(600_000)));
    agent.awaitInPage("() => downs === 3");

    agent.fence().raise();

    assertCutShort(press);
    assertThat(agent.inPage("() => seen.sort().join()").getAsString())
        .isEqualTo("Alt,F2,Shift,up at -1");
  }

  @Test
  void routesNeitherSeeNorStallThePerson() {
    RIG.site().page("/open", "through").page("/post", "through");
    Agent agent = RIG.open("");
    List<String> routed = new ArrayList<>();
    agent.page().route("**/open", route -> routed.add("open"));
    agent
        .page()
        .context()
        .route(
            "**/post",
            route -> {
              routed.add("post");
              route.fulfill(new Route.FulfillOptions().setBody("mocked"));
            });
    agent.inPage("() => { window.opened = fetch('/open').then(r => r.text()); }");
    agent.page().waitForCondition(() -> !routed.isEmpty());

    agent.fence().raise();
    assertThat(agent.inPage("() => opened").getAsString()).isEqualTo("through");
    assertThat(agent.inPage(POST).getAsString()).isEqualTo("through");
    agent.fence().lower();

    assertThat(agent.page().evaluate(POST)).isEqualTo("mocked");
    assertThat(routed).containsExactly("open", "post");
  }

  @Test
  void bindingsAreRejectedOpenOnesToo() {
    Agent agent = RIG.open("");
    List<Object> received = new ArrayList<>();
    agent.page().exposeFunction("tell", args -> received.add(args[0]));
    agent.inPage("() => { window.early = tell('early').catch(() => 'rejected'); }");

    agent.fence().raise();
    assertThat(agent.inPage("() => early").getAsString()).isEqualTo("rejected");
    assertThat(agent.inPage("() => tell('during').catch(() => 'rejected')").getAsString())
        .isEqualTo("rejected");
    agent.fence().lower();

    agent.page().evaluate("tell('after')");
    assertThat(received).containsExactly("after");
  }

  @Test
  void listenersChangedUnderTheFenceTakeEffectAfterIt() {
    Agent agent = RIG.open("");
    List<String> heard = new ArrayList<>();

    agent.fence().raise();
    agent.page().onConsoleMessage(message -> heard.add(message.text()));
    agent.inPage("() => console.log('during')");
    agent.fence().lower();
    agent.page().evaluate("console.log('after')");

    assertThat(heard).contains("after").doesNotContain("during");
  }

  @Test
  void nothingThePersonDidReachesListenersLogsOrHistory() {
    RIG.site()
        .page(
            "/step",
            "<script>console.log(location.search); throw new Error(location.search)</script>")
        .page("/done", "<title>Done</title>");
    Agent agent = RIG.open("");
    Page page = agent.page();
    List<String> heard = new CopyOnWriteArrayList<>();
    List<String> navigations = new ArrayList<>();
    page.onConsoleMessage(message -> heard.add(message.text()));
    page.onPageError(heard::add);
    page.onRequest(request -> heard.add(request.url() + request.postData()));
    page.onFrameNavigated(frame -> navigations.add(frame.url()));
    agent
        .control()
        .on("BrowserContext", "console", message -> heard.add(message.json().toString()));
    agent
        .control()
        .on(
            "BrowserContext",
            "request",
            message -> heard.add(message.object("request").initializer().toString()));

    agent.fence().raise();
    agent.person("goto", "url", RIG.site().url("/step?" + TYPED));
    agent.person("goto", "url", RIG.site().url("/done"));
    agent.inPage(POST);
    agent.fence().lower();
    agent.link().pump();

    assertThat(page.url()).endsWith("/done");
    page.waitForLoadState();
    assertThat(navigations).containsExactly(RIG.site().url("/done"));
    assertThat(
            page.consoleMessages(
                new Page.ConsoleMessagesOptions().setFilter(ConsoleMessagesFilter.ALL)))
        .extracting(ConsoleMessage::text)
        .noneMatch(text -> text.contains(TYPED));
    assertThat(page.pageErrors()).isEmpty();
    assertThat(page.requests())
        .noneMatch(request -> (request.url() + request.postData()).contains(TYPED));
    page.evaluate("console.log('back')");
    agent.control().flush();
    assertThat(heard).contains("back").noneMatch(line -> line.contains(TYPED));
  }

  @Test
  void personsRequestThatOutlastsTheTakeoverStaysUnseen() {
    CompletableFuture<Void> answer = new CompletableFuture<>();
    var asked = stall("/post", answer);
    Agent agent = RIG.open("");
    List<String> heard = new ArrayList<>();
    agent.page().onResponse(response -> heard.add(response.url()));

    agent.fence().raise();
    agent.inPage("() => { window.posted = (" + POST + ")(); }");
    get(asked);
    agent.inPage("() => fetch('/barrier').then(() => 0)");
    agent.fence().lower();
    answer.complete(null);
    agent
        .page()
        .waitForResponse("**/own", () -> agent.page().evaluate("posted.then(() => fetch('/own'))"));

    assertThat(heard).noneMatch(url -> url.endsWith("/post"));
    assertThat(agent.page().requests())
        .isNotEmpty()
        .noneMatch(request -> request.url().endsWith("/post"));
  }

  @Test
  void tabsAndFramesAreCurrentAfterOnePump() {
    RIG.site().page("/popup", "<title>Popup</title><iframe srcdoc=x></iframe>");
    Agent agent = RIG.open("<iframe srcdoc=x></iframe>");
    Page closed = agent.page().context().newPage();
    RemoteObject toClose = agent.control().objectOf(closed);

    agent.fence().raise();
    get(toClose.call("close", new JsonObject()));
    agent.inPage("() => { document.querySelector('iframe').remove(); open('/popup'); }");
    eventually(
        () ->
            agent.control().pages().size() == 2
                && agent.control().frames(agent.control().pages().get(1)).size() == 2);
    agent.fence().lower();
    agent.link().pump();

    List<Page> pages = agent.page().context().pages();
    assertThat(closed.isClosed()).isTrue();
    assertThat(agent.page().frames()).hasSize(1);
    assertThat(pages).hasSize(2);
    assertThat(pages.get(1).url()).endsWith("/popup");
    assertThat(pages.get(1).frames()).hasSize(2);
    assertThat(pages.get(1).opener()).isEqualTo(agent.page());
    pages.get(1).waitForLoadState();
    assertThat(pages.get(1).title()).isEqualTo("Popup");
  }

  @Test
  void dialogUnderTheFenceWaitsForThePersonAndThenForTheAgent() {
    Agent agent = RIG.open("");
    agent.page().onDialog(dialog -> dialog.accept("agent"));
    agent.fence().raise();

    var answers =
        agent
            .control()
            .evaluate(
                agent.remote().ref("mainFrame"),
                "() => prompt('1') + prompt('2')",
                JsonNull.INSTANCE);
    eventually(() -> !agent.control().openDialogs().isEmpty());
    get(agent.control().openDialogs().get(0).call("accept", Json.object("promptText", "person")));
    eventually(() -> !agent.control().openDialogs().isEmpty());
    agent.fence().lower();
    agent.link().pump();

    assertThat(get(answers).getAsString()).isEqualTo("personagent");
  }

  @Test
  void traceRecordsNothingOfTheTakeoverAndKeepsBothSides() {
    Agent agent =
        RIG.open(
            "<button id=before>A</button><button id=between>B</button><button id=after>C</button>");
    agent
        .page()
        .context()
        .tracing()
        .start(new Tracing.StartOptions().setName("named").setSnapshots(true).setScreenshots(true));

    for (String button : List.of("#before", "#between")) {
      agent.page().click(button);
      agent.fence().raise();
      agent.inPage(POST);
      agent.inPage("() => console.log('" + TYPED + "')");
      agent.fence().lower();
    }
    agent.page().click("#after");
    agent
        .page()
        .context()
        .tracing()
        .stop(new Tracing.StopOptions().setPath(folder.resolve("t.zip")));

    Map<String, String> files = DriverRig.unzip(folder.resolve("t.zip"));
    assertThat(files.get("part1-trace.trace")).contains("#before");
    assertThat(files.get("part2-trace.trace")).contains("#between");
    assertThat(files.get("trace.trace")).contains("#after", "frame-snapshot");
    assertThat(files.values()).noneMatch(text -> text.contains(TYPED) || text.contains("/post"));
  }

  @Test
  void libraryCanSaveATraceUnderTheFence() {
    Agent agent = RIG.open("");
    agent.page().context().tracing().start();
    RemoteObject tracing = agent.remote().parent().ref("tracing");
    agent.fence().raise();

    Message saved = get(tracing.call("tracingStopChunk", Json.object("mode", "entries")));
    get(tracing.call("tracingStop", new JsonObject()));
    agent.fence().lower();

    assertThat(saved.json().toString()).contains("part1-trace.trace");
    agent.page().context().tracing().start();
  }

  @Test
  void takeoverIsRefusedWhileSomethingWouldRecordOrStallThePerson() {
    Agent agent = RIG.open("<title>Mine</title>");
    BrowserContext context = agent.page().context();

    context.tracing().startHar(folder.resolve("a.har"));
    assertFails(ErrorCode.CONFLICT, "HAR", agent.fence()::raise);
    context.tracing().stopHar();
    agent.page().screencast().start(new Screencast.StartOptions().setOnFrame(frame -> {}));
    assertFails(ErrorCode.CONFLICT, "screencast", agent.fence()::raise);
    agent.page().screencast().stop();
    context.clock().pauseAt("2100-01-01");
    assertFails(ErrorCode.CONFLICT, "clock", agent.fence()::raise);
    context.clock().resume();
    agent.fence().raise();
    agent.fence().lower();
    agent.page().routeWebSocket("**", socket -> {});
    assertFails(ErrorCode.CONFLICT, "routeWebSocket", agent.fence()::raise);

    assertThat(agent.page().title()).isEqualTo("Mine");
  }

  @Test
  void takeoverIsRefusedWhileAVideoIsRecorded() {
    SessionConnection link = RIG.connect();
    link.browser().newContext(new Browser.NewContextOptions().setRecordVideoDir(folder));

    assertFails(ErrorCode.CONFLICT, "video", link.fence()::raise);
  }

  @Test
  void agentsOwnCdpSessionCannotHoldThePersonsRequests() {
    RIG.site().page("/post", "through");
    Agent agent = RIG.open("");
    agent.page().context().newCDPSession(agent.page()).send("Fetch.enable");

    agent.fence().raise();

    assertThat(agent.inPage(POST).getAsString()).isEqualTo("through");
  }
}
