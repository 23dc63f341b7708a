package dev.usher.session.internal.driver.router;

import static dev.usher.session.internal.driver.router.DriverRig.assertFails;
import static dev.usher.session.internal.driver.router.DriverRig.eventually;
import static dev.usher.session.internal.driver.router.DriverRig.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.Tracing;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.testing.Checkout;
import dev.usher.testing.TestSite;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("router")
class RouterTest {
  @RegisterExtension
  static final DriverRig RIG =
      new DriverRig(
          new ConnectionSettings(
              1 << 20,
              ConnectionSettings.STANDARD.messageLimit(),
              ConnectionSettings.STANDARD.silence(),
              Map.of(
                  "PLAYWRIGHT_JAVA_SRC",
                  Checkout.path("playwright-adapter/src/test/java").toString())));

  @TempDir Path folder;

  @Test
  void agentGetsRealPlaywrightObjects() {
    RIG.site()
        .page("/next", "<h1>Next</h1>")
        .on(
            "/hop",
            exchange -> {
              exchange.getResponseHeaders().set("Location", "/next");
              TestSite.reply(exchange, 302, "text/plain", "");
            });
    Page page = RIG.open("<a href=/hop>Go</a><iframe srcdoc='<p>Inner'></iframe>").page();

    var patiently =
        new LocatorAssertions.HasTextOptions().setTimeout(DriverRig.PATIENCE.toMillis());
    PlaywrightAssertions.assertThat(page.frameLocator("iframe").locator("p"))
        .hasText("Inner", patiently);
    assertThat(page.frames()).hasSize(2);
    Response response = page.waitForResponse("**/next", () -> page.click("a"));

    assertThat(response.request().redirectedFrom().url()).endsWith("/hop");
    assertThat(response.finished()).isNull();
    assertThat(response.text()).isEqualTo("<h1>Next</h1>");
    PlaywrightAssertions.assertThat(page.locator("h1")).hasText("Next", patiently);
    assertThat(page.frames()).hasSize(1);
    assertThat(page.navigate(RIG.site().url("/hop")).status()).isEqualTo(200);
    assertThatThrownBy(() -> page.click("#none", new Page.ClickOptions().setTimeout(1)))
        .isInstanceOf(TimeoutError.class);
  }

  @Test
  void absentOptionsAreNotSentAsNull() {
    Page page = RIG.open("").page();
    page.route("**/blocked", Route::abort);

    assertThat(page.evaluate("fetch('/blocked').catch(() => 'aborted')")).isEqualTo("aborted");
  }

  @Test
  void twentyThreadsWorkWhileOneWaits() {
    Agent blocked = RIG.open("");
    var waiting =
        RIG.inFlight(
            blocked,
            "waitForSelector",
            () ->
                blocked
                    .page()
                    .waitForSelector("p", new Page.WaitForSelectorOptions().setTimeout(0)));

    List<CompletableFuture<Void>> workers =
        IntStream.range(0, 20)
            .mapToObj(
                n ->
                    RIG.start(
                        () -> {
                          Agent agent =
                              RIG.open(
                                  "<button onclick='console.log(localStorage.n += \"!\")'>Go</button>");
                          List<String> heard = new ArrayList<>();
                          agent.page().onConsoleMessage(message -> heard.add(message.text()));
                          agent
                              .page()
                              .evaluate("n => localStorage.n = (localStorage.n ?? '') + n", n);
                          agent.page().click("button");
                          agent.page().waitForCondition(() -> heard.contains(n + "!"));
                          assertThat(heard).filteredOn(line -> line.endsWith("!")).hasSize(1);
                          assertThat(agent.link().browser().contexts())
                              .containsExactly(agent.page().context());
                        }))
            .toList();
    Futures.await(Futures.all(workers), Duration.ofMinutes(4), "running twenty sessions");

    assertThat(waiting).isNotDone();
    blocked.inPage("() => document.body.innerHTML = '<p>Here'");
    get(waiting);
  }

  @Test
  void objectsMadeUnderTheBrowserReachOnlyTheSessionThatNamesThem() {
    RIG.site()
        .on(
            "/file",
            exchange -> {
              exchange
                  .getResponseHeaders()
                  .set("Content-Disposition", "attachment; filename=a.txt");
              TestSite.reply(exchange, 200, "text/plain", exchange.getRequestURI().getQuery());
            });
    SessionConnection bystander = RIG.connect();

    get(
        Futures.all(
            Stream.of("left", "right")
                .map(
                    name ->
                        RIG.start(
                            () -> {
                              Page page =
                                  RIG.open(
                                          "<a href=/file?" + name + ">Get</a>",
                                          new Browser.NewContextOptions()
                                              .setRecordHarPath(folder.resolve(name + ".har")))
                                      .page();
                              page.context()
                                  .tracing()
                                  .start(new Tracing.StartOptions().setSnapshots(true));
                              APIResponse response =
                                  page.request().get(RIG.site().url("/file?" + name));
                              assertThat(response.text()).isEqualTo(name);
                              page.waitForDownload(() -> page.click("a"))
                                  .saveAs(folder.resolve(name));
                              page.context()
                                  .tracing()
                                  .stop(
                                      new Tracing.StopOptions()
                                          .setPath(folder.resolve(name + ".zip")));
                              page.context().close();
                            }))
                .toList()));

    assertThat(folder.resolve("left")).hasContent("left");
    assertThat(folder.resolve("left.har"))
        .content()
        .contains("file?left")
        .doesNotContain("file?right");
    assertThat(DriverRig.unzip(folder.resolve("right.zip")).toString())
        .contains("file?right")
        .doesNotContain("file?left");
    assertThat(bystander.agent.inbox.isReadable()).isFalse();
  }

  @Test
  void sharedObjectsTakeOnlyListedMethods() {
    Browser browser = RIG.connect().browser();

    List<Runnable> calls =
        List.of(
            browser::newBrowserCDPSession,
            browser::startTracing,
            () -> browser.bind("all"),
            () -> browser.browserType().launch());

    assertThat(calls)
        .allSatisfy(
            call ->
                assertThatThrownBy(call::run)
                    .isInstanceOf(PlaywrightException.class)
                    .hasMessageContaining("is not available in a session"));
  }

  @Test
  void closingTheBrowserClosesOnlyTheCallersContexts() {
    Agent leaving = RIG.open("");
    Agent staying = RIG.open("<title>Still here</title>");

    leaving.link().browser().close();

    assertThat(leaving.page().isClosed()).isTrue();
    assertThat(staying.page().title()).isEqualTo("Still here");
  }

  @Test
  void closingFailsAWaitingCallAndLaterOnes() {
    Agent agent = RIG.open("");
    var waiting = RIG.inFlight(agent, "click", () -> agent.page().click("#never"));

    agent.link().close();

    assertFails(ErrorCode.SESSION_CLOSED, "closed", () -> get(waiting));
    assertFails(ErrorCode.SESSION_CLOSED, "closed", () -> agent.page().title());
    assertFails(ErrorCode.SESSION_CLOSED, "closed", () -> agent.inPage("() => 1"));
    assertThat(get(agent.link().ended()).code()).isEqualTo(ErrorCode.SESSION_CLOSED);
    eventually(() -> !agent.remote().isAlive());
  }

  @Test
  void nothingIsKeptOfClosedSessionsOrOfWaitsThatHaveNoReply() {
    RIG.host.start();
    Router router = RIG.driver.start().process().router;
    eventually(
        () -> {
          synchronized (router.lock) {
            return router.root.children.stream()
                .flatMap(type -> type.children.stream())
                .flatMap(browser -> browser.children.stream())
                .noneMatch(child -> child.is("BrowserContext"));
          }
        });
    int before = router.heldCount();

    for (int i = 0; i < 3; i++) {
      Agent agent = RIG.open("<iframe srcdoc=x></iframe>");
      agent.page().waitForConsoleMessage(() -> agent.page().evaluate("console.log({})"));
      agent.page().waitForPopup(() -> agent.page().evaluate("void open()"));
      assertThat(router.heldCount()).isGreaterThan(before);
      agent.link().close();
    }

    eventually(() -> router.heldCount() <= before);
  }

  @Test
  void contextThatArrivesAfterItsLinkClosedIsClosed() {
    SessionConnection link = RIG.connect();
    Cdp browser = get(Cdp.attachTo(link.browser));

    synchronized (link.router.lock) {
      Futures.ignore(link.control().newContext(new JsonObject()));
      link.endAsClosed();
    }
    SessionConnection later = RIG.connect();
    get(later.control().newContext(new JsonObject()));

    eventually(
        () ->
            Json.items(
                        get(browser.send("Target.getBrowserContexts", new JsonObject())),
                        "browserContextIds")
                    .size()
                == 1);
  }

  @Test
  void tracesKeepTheirStacksAndLeaveOutTheLibrary() {
    Agent agent = RIG.open("<button>Go</button>");
    agent.page().context().tracing().start(new Tracing.StartOptions().setSources(true));

    agent.page().click("button");
    agent.inPage("() => 'the library was here'");
    agent
        .page()
        .context()
        .tracing()
        .stop(new Tracing.StopOptions().setPath(folder.resolve("t.zip")));

    Map<String, String> files = DriverRig.unzip(folder.resolve("t.zip"));
    String clickId =
        files
            .get("trace.trace")
            .lines()
            .map(line -> JsonParser.parseString(line).getAsJsonObject())
            .filter(event -> Json.text(event, "method").equals("click"))
            .map(event -> Json.text(event, "callId").replace("call@", ""))
            .findFirst()
            .orElseThrow();
    assertThat(
            Json.items(
                JsonParser.parseString(files.get("trace.stacks")).getAsJsonObject(), "stacks"))
        .extracting(stack -> stack.getAsJsonArray().get(0).getAsString().replace("call@", ""))
        .contains(clickId);
    assertThat(files.get("trace.trace")).doesNotContain("the library was here");
  }

  @Test
  void libraryWorksWhileTheAgentsThreadIsElsewhere() {
    Agent agent = RIG.open("");
    List<String> lines = new CopyOnWriteArrayList<>();
    agent
        .control()
        .on("BrowserContext", "console", message -> lines.add(Json.text(message.json(), "text")));
    get(
        agent
            .control()
            .bind(
                agent.remote().parent(),
                "twice",
                call -> Json.of(2 * Json.items(call.json(), "args").get(0).getAsInt())));
    get(agent.control().addInitScript(agent.remote().parent(), "window.first = 21"));
    get(agent.remote().call("reload", new JsonObject()));
    agent.page().title();

    JsonElement value =
        agent.inPage(
            "async () => { console.log('heard'); const a = [await twice(first), null, true]; return {a, again: a}; }");
    JsonObject viaCdp =
        get(
            get(agent.control().cdp(agent.remote()))
                .send("Runtime.evaluate", Json.object("expression", "first")));
    agent.control().flush();

    assertThat(value).hasToString("{\"a\":[42,null,true],\"again\":[42,null,true]}");
    assertThat(Json.text(Json.child(viaCdp, "result"), "value")).isEqualTo("21");
    assertThat(lines).contains("heard");
    assertThat(agent.link().agentRanScript()).isFalse();
  }

  @Test
  void contextsAndPagesMadeByTheLibraryReachTheAgent() {
    SessionConnection link = RIG.connect();

    get(get(link.control().newContext(new JsonObject())).call("newPage", new JsonObject()));
    link.pump();

    assertThat(link.browser().contexts().get(0).pages().get(0).evaluate("6 * 7")).isEqualTo(42);
  }

  @Test
  void eachRouteHasOneRecipient() {
    RIG.site().page("/plain", "site");
    Agent agent = RIG.open("");
    String fetch = "path => fetch(path).then(response => response.text())";
    Registration ours =
        get(
            agent
                .control()
                .route(
                    Pattern.compile(Pattern.quote(RIG.site().url("/ours?a.b"))),
                    route -> route.tell("fulfill", Json.object("status", 200, "body", "library"))));
    assertThat(agent.page().evaluate(fetch, "/ours?a.b")).isEqualTo("library");

    agent
        .page()
        .context()
        .route("**/context", route -> route.fulfill(new Route.FulfillOptions().setBody("context")));
    agent
        .page()
        .route("**/ours*", route -> route.fulfill(new Route.FulfillOptions().setBody("page")));

    assertThat(agent.page().evaluate(fetch, "/ours?a.b")).isEqualTo("library");
    assertThat(agent.page().evaluate(fetch, "/context")).isEqualTo("context");
    assertThat(agent.page().evaluate(fetch, "/plain")).isEqualTo("site");
    ours.close();
    assertThat(agent.page().evaluate(fetch, "/ours?a.b")).isEqualTo("page");
    assertThat(agent.page().evaluate(fetch, "/context")).isEqualTo("context");
  }

  @Test
  void eachDialogHasOneRecipient() {
    Agent agent = RIG.open("");
    assertThat(agent.page().evaluate("prompt()")).isNull();

    agent
        .control()
        .answerDialogs(dialog -> dialog.tell("accept", Json.object("promptText", "policy")));
    assertThat(agent.page().evaluate("prompt()")).isEqualTo("policy");

    agent.page().onceDialog(dialog -> dialog.accept("agent"));
    assertThat(agent.page().evaluate("prompt()")).isEqualTo("agent");
    assertThat(agent.inPage("() => prompt()").getAsString()).isEqualTo("policy");
    assertThat(agent.control().openDialogs()).isEmpty();
  }

  @Test
  void eachBindingAndCdpSessionHasOneRecipient() {
    Agent agent = RIG.open("");
    agent.page().exposeFunction("agents", args -> "agent");
    get(agent.control().bind(agent.remote(), "ours", call -> Json.of("library")));
    CDPSession agents = agent.page().context().newCDPSession(agent.page());
    List<JsonObject> agentHeard = new ArrayList<>();
    agents.on("Runtime.executionContextCreated", agentHeard::add);
    Cdp ours = get(agent.control().cdp(agent.remote()));
    List<JsonObject> libraryHeard = new CopyOnWriteArrayList<>();
    ours.on("Runtime.executionContextCreated", libraryHeard::add);

    get(ours.send("Runtime.enable", new JsonObject()));
    eventually(() -> !libraryHeard.isEmpty());

    assertThat(agent.page().evaluate("async () => await agents() + await ours()"))
        .isEqualTo("agentlibrary");
    assertThat(agentHeard).isEmpty();
    agents.send("Runtime.enable");
    assertThat(agentHeard).isNotEmpty();
  }

  @Test
  void aClosedBindingIsForgotten() {
    Agent agent = RIG.open("");
    Registration binding =
        get(agent.control().bind(agent.remote(), "ours", call -> Json.of("library")));
    SessionConnection link = agent.link();
    assertThat(link.events.bindings).containsKey("ours");

    binding.close();

    eventually(
        () -> {
          synchronized (link.router.lock) {
            return link.events.bindings.isEmpty();
          }
        });
  }

  @Test
  void eachSideKeepsItsOwnSubscriptions() {
    Agent agent = RIG.open("");
    List<String> control = new CopyOnWriteArrayList<>();
    List<String> agents = new ArrayList<>();
    Consumer<ConsoleMessage> listener = message -> agents.add(message.text());
    Registration ours =
        agent
            .control()
            .on(
                "BrowserContext",
                "console",
                message -> control.add(Json.text(message.json(), "text")));

    agent.page().context().onConsoleMessage(listener);
    agent.page().context().offConsoleMessage(listener);
    agent.page().evaluate("console.log('one')");
    agent.page().context().onConsoleMessage(listener);
    ours.close();
    agent.page().evaluate("console.log('two')");
    agent.control().flush();

    assertThat(control).contains("one").doesNotContain("two");
    assertThat(agents).contains("two").doesNotContain("one");
  }

  @Test
  void framesWhoseUrlsAreTooLongToKeepEndOnlyTheirSession() {
    Agent agent = RIG.open("");
    Agent neighbour = RIG.open("<title>Fine</title>");
    String addFrame =
        """
        () => new Promise(onload => document.body.append(Object.assign(
            document.createElement('iframe'), {src: 'data:,' + 'x'.repeat(50000), onload})))
          .then(() => {})""";

    assertFails(
        ErrorCode.LIMIT_REACHED,
        "too long to keep",
        () -> IntStream.range(0, 20).forEach(frame -> agent.page().evaluate(addFrame)));

    assertThat(neighbour.page().title()).isEqualTo("Fine");
  }

  @Test
  void onlyTheSessionThatDoesNotReadItsEventsFails() {
    String line = "console.log('x'.repeat(50000))";
    String chatter = "() => { for (let i = 0; i < 40; i++) " + line + "; }";
    Agent listening = RIG.open("");
    listening.page().onConsoleMessage(message -> {});
    Agent logged = RIG.open("<title>Fine</title>");
    logged.control().on("BrowserContext", "console", message -> {});

    // One at a time: a burst would end this session too, if its listener fell half of it behind.
    for (int i = 0; i < 40; i++) {
      logged.inPage("() => " + line);
      logged.control().flush();
    }
    Futures.ignore(
        listening
            .control()
            .evaluate(listening.remote().ref("mainFrame"), chatter, JsonNull.INSTANCE));

    assertThat(get(listening.link().ended()).code()).isEqualTo(ErrorCode.LIMIT_REACHED);
    assertFails(
        ErrorCode.LIMIT_REACHED, "more events than were read", () -> listening.page().title());
    assertThat(logged.page().title()).isEqualTo("Fine");
    assertThat((String) logged.page().evaluate("'x'.repeat(2e6)")).hasSize(2_000_000);
  }

  @Test
  void eventsThatNoOneAskedForDoNotFailAnIdleSession() {
    Agent agent = RIG.open("<title>Fine</title>");

    agent.inPage(
        "() => { for (let i = 0; i < 40; i++) reportError(new Error('x'.repeat(50000))); }");

    assertThat(agent.page().title()).isEqualTo("Fine");
  }

  @Test
  void aDeepValueTroublesNoOne() {
    Agent agent = RIG.open("<title>Fine</title>");

    JsonElement deep =
        agent.inPage("() => { let a = []; for (let i = 0; i < 135; i++) a = [a]; return a; }");

    assertThat(deep.toString()).hasSize(272);
    assertThat(agent.page().title()).isEqualTo("Fine");
  }

  @Test
  void observerSeesCallsAndRedactsWhatComesBack() {
    Agent agent = RIG.open("<input id=on><input id=off disabled>");
    List<String> typed = new ArrayList<>();
    agent
        .link()
        .observe(
            new CallObserver() {
              @Override
              public void onCall(RemoteObject target, String method, JsonObject params) {
                if (method.equals("fill")) {
                  typed.add(Json.text(params, "value"));
                }
              }

              @Override
              public String redact(String text) {
                return text.replace("hunter2", "***");
              }
            });
    agent.page().fill("#on", "hunter2");

    assertThat(typed).containsExactly("hunter2");
    assertThat(agent.page().locator("#on").ariaSnapshot())
        .contains("***")
        .doesNotContain("hunter2");
    assertThatThrownBy(() -> agent.page().evaluate("throw new Error(on.value)"))
        .hasMessageContaining("***")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(
            () -> agent.page().fill("#off", "hunter2", new Page.FillOptions().setTimeout(300)))
        .isInstanceOf(TimeoutError.class)
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(
            () ->
                PlaywrightAssertions.assertThat(agent.page().locator("#on"))
                    .hasValue("other", new LocatorAssertions.HasValueOptions().setTimeout(300)))
        .hasMessageNotContaining("hunter2");
    assertFails(
        ErrorCode.UNEXPECTED_RESPONSE,
        "***",
        () -> agent.inPage("() => { throw new Error(on.value); }"));
  }
}
