package dev.usher.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpHandler;
import dev.usher.testing.TestSite;
import dev.usher.tools.ToolRig.Agent;
import dev.usher.tools.internal.page.TimeLimit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** What an action says it caused, and how long a ref lasts. */
class ChangesTest extends OnToolRig {
  /** Longer than a page that only looks still is waited for. */
  private static void dawdle() {
    new CompletableFuture<>().completeOnTimeout(null, 1_500, TimeUnit.MILLISECONDS).join();
  }

  private static HttpHandler slowly(String html) {
    return exchange -> {
      dawdle();
      TestSite.reply(exchange, 200, "text/html", html);
    };
  }

  private static HttpHandler inTwoHalves(Runnable between) {
    return exchange -> {
      exchange.getResponseHeaders().set("Content-Type", "text/html");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(("<h1>First half</h1>" + " ".repeat(4096)).getBytes(UTF_8));
      exchange.getResponseBody().flush();
      between.run();
      exchange.getResponseBody().write("<button>Second half</button>".getBytes(UTF_8));
    };
  }

  @Test
  void actionWaitsForItsRequestAndReportsOnlyWhatDiffers() {
    bench.site.on("/more", slowly("<button onclick=this.remove()>Undo</button>"));
    Agent agent =
        bench.on(
            """
            <h1>Inbox</h1><button>Idle</button>
            <button onclick="fetch('/more').then(r => r.text()).then(t => out.innerHTML = t)">Archive</button>
            <div id=out></div>
            """);
    assertThat(agent.changes).startsWith("heading \"Inbox\"\nbutton \"Idle\" [ref=");
    String idle = agent.told("Idle");

    assertThat(agent.act("browser_click", "ref", agent.told("Archive")))
        .matches("\\+ button \"Undo\" \\[ref=e\\d+]");
    assertThat(agent.act("browser_click", "ref", agent.told("Undo")))
        .isEqualTo("- button \"Undo\"");
    assertThat(agent.act("browser_click", "ref", idle)).isEqualTo("none");
    assertThat(agent.json("browser_click", "ref", idle, "changes", false).has("changes")).isFalse();
  }

  @Test
  void refOutlivesARenamingAHidingAndASnapshotOfAnotherElement() {
    Agent agent =
        bench.on(
            """
            <button id=b onclick="this.innerText = this.innerText == 'Follow' ? 'Unfollow' : 'Follow'">Follow</button>
            <button onclick="b.hidden = !b.hidden">Toggle</button><h2>Other</h2>
            """);
    String follow = agent.told("Follow");
    String toggle = agent.told("Toggle");

    assertThat(agent.act("browser_click", "ref", follow))
        .isEqualTo("~ button \"Unfollow\" [ref=" + follow + "]");
    agent.ok("browser_snapshot", "selector", "h2");
    agent.ok("browser_click", "ref", toggle);
    agent.ok("browser_click", "ref", toggle, "changes", false);
    agent.ok("browser_click", "ref", follow);

    assertThat(agent.snapshot()).containsPattern("button \"Follow\".*\\[ref=" + follow + "]");
  }

  @Test
  void pageThatStreamsIsWaitedForOrSaidToBeLoading() {
    CompletableFuture<Void> rest = new CompletableFuture<>();
    bench.site.on("/slow", inTwoHalves(ChangesTest::dawdle)).on("/held", inTwoHalves(rest::join));
    Agent agent = bench.on("<a href=/slow>Go</a>");

    JsonNode whole = agent.json("browser_click", "selector", "a");
    assertThat(whole.get("changes").asText()).contains("First half", "Second half");
    assertThat(whole.has("loading")).isFalse();

    try {
      Agent hasty = agent.with(bench.tools().actionTimeout(Duration.ofSeconds(2)));
      assertThat(hasty.json("browser_navigate", "url", "/held").get("loading").asBoolean())
          .isTrue();
    } finally {
      rest.complete(null);
    }
    assertThat(agent.act("browser_wait")).contains("Second half");
  }

  @Test
  void sharedWorkerIsNoSignOfLoading() {
    bench
        .site
        .on("/worker.js", exchange -> TestSite.reply(exchange, 200, "text/javascript", ""))
        .page(
            "/working",
            "<h1>Working</h1><script>worker = new SharedWorker('/worker.js?v=1')</script>");
    Agent agent = bench.on("<a href=/working>Go</a>");

    assertThat(agent.json("browser_click", "selector", "a").has("loading")).isFalse();
    assertThat(agent.json("browser_wait").has("loading")).isFalse();
  }

  @Test
  void tabThatIsSlowToOpenIsReported() {
    bench.site.on("/late", slowly("<h1>Late</h1>"));
    Agent agent = bench.on("<a href=/late target=_blank>Open</a>");

    JsonNode result = agent.json("browser_click", "selector", "a");

    assertThat(result.get("tabs").asInt()).isEqualTo(2);
    assertThat(result.at("/newTab/url").asText()).endsWith("/late");
    assertThat(agent.act("browser_tabs", "action", "select", "index", 1))
        .isEqualTo("heading \"Late\"");
  }

  @Test
  void everyToolSeesWhatASnapshotShows() {
    Agent agent =
        bench.on(
            """
            <iframe srcdoc="<p>In a <b>frame</b></p><button id=inner onclick=this.remove()>Inner</button>"></iframe>
            <button aria-label="Only a label"></button><input aria-label=Town value=Paris><div id=host></div>
            <script>host.attachShadow({ mode: "open" }).innerHTML = "<p>In the shadow</p>"</script>
            """);

    for (String text : List.of("in a frame", "Only a label", "Paris", "In the shadow")) {
      agent.ok("browser_wait", "text", text, "changes", false);
      assertThat(agent.ok("browser_find", "text", text)).as(text).contains("[ref=");
    }
    assertThat(agent.ok("browser_read"))
        .contains("In a frame", "Only a label", "[Town: Paris]", "In the shadow");
    assertThat(agent.error("browser_wait", "text", "Inner", "gone", true, "waitSeconds", 1))
        .startsWith("timed_out: It was still there");
    assertThat(agent.act("browser_click", "selector", "#inner")).isEqualTo("- button \"Inner\"");
  }

  @Test
  void newPageLeavesOutWhatItSharesWithTheLastButNotItsForm() {
    String menu = "<nav><a href=/one>One</a> <a href=/two>Two</a> <a href=/three>Three</a></nav>";
    String form =
        "<label for=n>Name</label><input id=n><button>Save</button><footer>Legal</footer>";
    bench.site.page("/two", menu + "<h1>Second</h1>" + form);
    Agent agent = bench.on(menu + "<h1>First</h1>" + form);

    assertThat(agent.act("browser_click", "ref", agent.told("Two")).replaceAll(" \\[ref=\\w+]", ""))
        .isEqualTo("… 4 lines as before\nheading \"Second\"\ntextbox \"Name\"\nbutton \"Save\"");
    assertThat(agent.ok("browser_find", "text", "Legal")).contains("Legal [ref=");
  }

  @Test
  void longPageIsSummedUpWithItsLastButtonAndSaysThatThereIsMore() {
    Agent agent =
        bench.on(
            "<p>A paragraph of some length.</p><button>Edit</button>".repeat(400)
                + "<button>Publish</button>");

    assertThat(agent.changes)
        .hasSizeLessThan(2_600)
        .contains("button \"Publish\" [ref=")
        .endsWith("(browser_find or browser_snapshot shows the rest)");
  }

  @Test
  void interactiveSnapshotHintsAtWhatABareIconIs() {
    Agent agent =
        bench.on(
            "<p>Prose</p><button id=main-menu><i class='fa fa-bars'></i></button><button id=r17></button>");

    assertThat(agent.ok("browser_snapshot", "interactive", true).replaceAll(" \\[ref=\\w+]", ""))
        .endsWith("title: \nbutton (main-menu fa-bars)\nbutton");
  }

  @Test
  void crashedTabSaysHowToGoOnAndThatWorks() {
    Agent agent = bench.on("<h1>Back again</h1>");
    var page = bench.sessions.session(agent.session).page();
    CompletableFuture<Page> crashed = new CompletableFuture<>();
    page.onCrash(crashed::complete);
    CDPSession renderer = page.context().newCDPSession(page);
    // The call is never answered.
    while (!crashed.isDone()) {
      assertThatThrownBy(
          () -> TimeLimit.run(Duration.ofSeconds(1), () -> renderer.send("Page.crash")));
    }

    assertThat(agent.error("browser_snapshot"))
        .startsWith("conflict: This tab has crashed")
        .contains("browser_history with reload");
    assertThat(agent.json("browser_tabs").get("tabs")).hasSize(1);
    assertThat(agent.act("browser_history", "action", "reload"))
        .isEqualTo("heading \"Back again\"");
  }

  @Test
  void promptStaysOpenForAnAnswerAndAConfirmIfAsked() {
    Agent agent =
        bench.on(
            """
            <button id=p onclick="out.innerText = 'Hello ' + prompt('Name?', 'nobody')">Name</button>
            <button id=c onclick="out.innerText = 'Sure: ' + confirm('Sure?')">Ask</button><p id=out>-</p>
            """);

    assertThat(agent.json("browser_click", "selector", "#p").at("/dialog/answer").asText())
        .isEqualTo("open");
    assertThat(agent.act("browser_dialog", "action", "accept", "text", "Ada"))
        .isEqualTo("~ Hello Ada");

    agent.ok("browser_click", "selector", "#p");
    agent.ok("browser_wait", "text", "Hello null");

    agent.ok("browser_dialog", "action", "hold");
    agent.ok("browser_click", "selector", "#c");
    assertThat(agent.act("browser_dialog", "action", "accept")).isEqualTo("~ Sure: true");
    assertThat(agent.json("browser_dialog").findValuesAsText("answer"))
        .containsExactly("accepted", "dismissed", "accepted");
  }

  @Test
  void batchStopsAtTheFirstFailureAndSaysWhatWasDone() {
    Agent agent = bench.on("<button onclick=\"out.innerText++\">Add</button><p id=out>0</p>");
    Map<String, Object> add =
        Map.of("tool", "browser_click", "arguments", Map.of("ref", agent.told("Add")));
    Map<String, Object> find = Map.of("tool", "browser_find", "text", "Add");

    JsonNode result = agent.json("browser_batch", "steps", List.of(add, find, add));
    assertThat(result.get("changes").asText()).isEqualTo("~ 2");
    assertThat(result.at("/steps/0/text").asText()).startsWith("button \"Add\" [ref=");

    Map<String, Object> stale = Map.of("tool", "browser_click", "ref", "e999");
    assertThat(agent.error("browser_batch", "steps", List.of(add, stale, add)))
        .startsWith("not_found: Step 2 failed, after 1 had been done. That ref is stale")
        .contains("\"changes\":\"~ 3\"");
    for (Map<String, Object> wrong :
        List.<Map<String, Object>>of(
            Map.of("tool", "session_close"),
            Map.of("tool", "browser_batch"),
            Map.of("tool", "browser_evaluate", "text", "1"),
            Map.of("tool", "browser_click", "rfe", "e1"),
            Map.of("tool", "browser_snapshot", "session", "other"))) {
      assertThat(agent.error("browser_batch", "steps", List.of(add, wrong)))
          .startsWith("invalid_argument: Step 2 is wrong, so none was run.");
    }
    assertThat(agent.snapshot()).contains(": \"3\"");
    Map<String, Object> longWait =
        Map.of("tool", "browser_wait", "text", "never", "waitSeconds", 50);
    assertThat(agent.error("browser_batch", "steps", List.of(find, longWait)))
        .startsWith("timed_out: Step 2 failed, after 1 had been done. This step could outlast");
  }
}
