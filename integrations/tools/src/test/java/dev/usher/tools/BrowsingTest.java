package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.session.OpenedAhead;
import dev.usher.session.SessionOptions;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.tools.ToolRig.Agent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrowsingTest extends OnToolRig {
  @Test
  void sessionOpenTakesASessionThatWasOpenedAhead() {
    AtomicInteger loads = new AtomicInteger();
    bench.site.on(
        "/ahead",
        exchange ->
            TestSite.reply(exchange, 200, "text/html", "<h1>Load " + loads.incrementAndGet()));
    Account eve = bench.tokens.env("site").defaultUser();
    Agent agent = new Agent(bench.tools().openAhead(eve, "/ahead", 1).build());
    await().atMost(Duration.ofMinutes(1)).until(() -> loads.get() == 1);

    try (OpenedAhead same = bench.sessions.openAhead(eve, "/ahead", SessionOptions.defaults(), 1)) {
      await().atMost(Duration.ofMinutes(1)).until(() -> same.ready() == 1);
      assertThat(agent.open("env", "site", "path", "/ahead").snapshot()).contains("Load 1");
    }
  }

  @Test
  void opensLoggedInReadsClicksAndCloses() {
    Agent bob =
        new Agent(bench.tools().build()).open("env", "staging", "user", "bob", "path", "/orders");

    assertThat(bob.snapshot())
        .startsWith("url: " + bench.shop.url() + "/orders\n")
        .contains("heading \"Orders\"");
    bob.ok("browser_click", "ref", bob.ref("Add to basket"));
    bob.ok("browser_wait", "selector", "[data-testid=basket]", "text", "1");
    assertThat(bob.ok("session_list"))
        .contains("\"env\":\"staging\",\"user\":\"bob\",\"control\":\"agent\"");

    bob.ok("session_close");
    assertThat(bob.ok("session_list")).isEqualTo("{\"sessions\":[]}");
    assertThat(bob.error("browser_snapshot")).startsWith("not_found: ").contains("session_open");
  }

  @Test
  void fillsInAFormAlsoInsideAFrame() {
    bench.site.page("/sent", "<h1>Sent</h1>");
    Agent agent =
        bench.on(
            """
            <iframe srcdoc="<button onclick=this.remove()>Inner</button>"></iframe>
            <form action="/sent">
              <select name="size" aria-label="Size"><option value="s">Small<option value="l">Large</select>
              <input name="q" aria-label="Query">
            </form>
            """);

    agent.ok("browser_click", "ref", agent.ref("Inner"));
    assertThat(agent.snapshot()).doesNotContain("Inner");
    agent.ok("browser_select", "ref", agent.ref("Size"), "text", "Large");
    agent.ok("browser_type", "ref", agent.ref("Query"), "text", "téa!");
    agent.ok("browser_press", "text", "Backspace");

    assertThat(
            agent
                .json("browser_press", "ref", agent.ref("Query"), "text", "Enter")
                .get("url")
                .asText())
        .isEqualTo(bench.site.url("/sent?size=l&q=t%C3%A9a"));
    assertThat(agent.json("browser_navigate", "url", "/nowhere").get("status").asInt())
        .isEqualTo(404);
  }

  @Test
  void followsAPopupAndAnswersDialogs() {
    bench.site.page(
        "/popup",
        "<title>Popup</title><button onclick=\"this.innerText = confirm('Sure?')\">Ask</button>");
    Agent agent = bench.on("<a href=/popup target=_blank>More</a>");

    agent.ok("browser_click", "selector", "a");
    await().atMost(Duration.ofMinutes(1)).until(() -> agent.ok("browser_tabs").contains("Popup"));
    agent.ok("browser_tabs", "action", "select", "index", 1);

    assertThat(agent.ok("browser_click", "selector", "button"))
        .contains("\"message\":\"Sure?\",\"answer\":\"dismissed\"");
    agent.ok("browser_dialog", "action", "accept");
    agent.ok("browser_click", "selector", "button");
    assertThat(agent.snapshot()).contains("button \"true\"");

    assertThat(agent.json("browser_tabs", "action", "close", "index", 1).get("tabs")).hasSize(1);
    assertThat(agent.snapshot()).contains("link \"More\"");
    assertThat(agent.error("browser_tabs", "action", "select", "index", 5)).contains("from 0 to 0");
  }

  @Test
  void logsAreFilteredCappedAndRedacted(@TempDir Path folder) {
    Agent agent =
        bench.on(
            "<script>for (let i = 0; i < 60; i++) console.log('line ' + i); fetch('/gone?access_token=hush').then(() => document.write('Done'))</script>",
            bench.tools().traceFolder(folder));
    agent.ok("browser_wait", "text", "Done");

    JsonNode console = agent.json("browser_console", "text", "line", "limit", 2);
    assertThat(console.findValuesAsText("text")).containsExactly("line 58", "line 59");
    assertThat(console.get("olderLeftOut").asInt()).isEqualTo(58);
    assertThat(agent.ok("browser_network", "text", "gone"))
        .contains("access_token=[redacted]", "404");

    agent.ok("browser_trace", "action", "start");
    assertThat(Path.of(agent.json("browser_trace", "action", "stop").get("file").asText()))
        .hasParent(folder)
        .isNotEmptyFile();
  }

  @Test
  void hugePageComesInMarkedPartsThatMissNothing() {
    String rows =
        String.join("", IntStream.range(0, 300).mapToObj(i -> "<p>row-" + i + "-🌍").toList());
    Agent agent = bench.on(rows + "<h2>Last</h2>", bench.tools().maxResultCharacters(3_000));

    StringBuilder all = new StringBuilder();
    int parts = 0;
    for (int offset = 0; offset >= 0; parts++) {
      String part = agent.ok("browser_snapshot", "offset", offset);
      assertThat(part).hasSizeLessThan(3_300);
      all.append(part);
      Matcher more = Pattern.compile("\\[truncated .* offset=(\\d+)").matcher(part);
      offset = more.find() ? Integer.parseInt(more.group(1)) : -1;
    }

    assertThat(parts).isGreaterThan(2);
    IntStream.range(0, 300).forEach(i -> assertThat(all).containsOnlyOnce("row-" + i + "-🌍"));
    assertThat(agent.ok("browser_snapshot", "selector", "h2"))
        .contains("Last")
        .doesNotContain("row-");
  }

  @Test
  void failuresSayWhatToDoNextAndLeaveTheSessionUsable() {
    Agent agent = bench.on("<button onclick=this.remove()>Once</button><p>a<p>b");
    String ref = agent.ref("Once");
    agent.ok("browser_click", "ref", ref);

    assertThat(agent.error("browser_click", "ref", ref)).startsWith("not_found: That ref is stale");
    assertThat(agent.error("browser_click", "ref", "f9e9"))
        .startsWith("not_found: That ref is stale");
    assertThat(agent.error("browser_click", "ref", "#id"))
        .startsWith("invalid_argument: A ref looks like");
    assertThat(agent.error("browser_click")).startsWith("invalid_argument: Give \"ref\"");
    assertThat(agent.error("browser_click", "selector", "p"))
        .startsWith("invalid_argument: ")
        .contains("2 elements")
        .doesNotContain("stack=");
    assertThat(agent.error("browser_click", "selector", "p[[")).startsWith("invalid_argument: ");
    assertThat(agent.error("browser_press", "text", "NoSuchKey")).startsWith("invalid_argument: ");
    assertThat(agent.error("browser_wait", "text", "never", "waitSeconds", 0))
        .startsWith("timed_out: ")
        .doesNotContain("stack=");
    assertThat(agent.error("session_open", "env", "prod"))
        .startsWith("invalid_config: ")
        .contains("staging");
    assertThat(agent.snapshot()).contains("paragraph");
  }

  @Test
  void refFromAnEarlierPageNeverHitsAnElementOfTheNext() {
    bench.site.page("/next", "<button>Delete</button>");
    Agent agent = bench.on("<button>Keep</button>");
    String keep = agent.ref("Keep");

    agent.ok("browser_navigate", "url", "/next");
    agent.ok("browser_screenshot");

    assertThat(agent.error("browser_click", "ref", keep))
        .startsWith("not_found: That ref is stale");
  }

  @Test
  void pageThatIsStuckInAScriptTimesOutAndWorksAgainOnceFree() {
    CompletableFuture<Void> stuck = new CompletableFuture<>();
    CompletableFuture<Void> free = new CompletableFuture<>();
    bench.site.on(
        "/hold",
        exchange -> {
          stuck.complete(null);
          free.join();
          TestSite.reply(exchange, 200, "text/plain", "");
        });
    Agent agent =
        bench.on(
            """
            <button>Go</button><script>onkeydown = () => {
              const request = new XMLHttpRequest();
              request.open("GET", "/hold", false);
              request.send();
            }</script>""",
            bench.tools().unsafeAllowEvaluate());
    String ref = agent.ref("Go");
    Agent hasty =
        agent.with(bench.tools().unsafeAllowEvaluate().actionTimeout(Duration.ofMillis(300)));

    try {
      assertThat(hasty.error("browser_press", "text", "a")).startsWith("timed_out: ");
      stuck.join();
      assertThat(hasty.error("browser_evaluate", "text", "1")).startsWith("timed_out: ");
      assertThat(hasty.error("browser_click", "ref", ref)).startsWith("timed_out: ");
      assertThat(hasty.error("browser_snapshot", "selector", "button")).startsWith("timed_out: ");
      assertThat(hasty.ok("browser_tabs")).contains("\"index\":0", "\"title\":\"\"");
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
    } finally {
      free.complete(null);
    }

    assertThat(agent.ok("browser_evaluate", "text", "2")).isEqualTo("{\"value\":2}");
  }

  @Test
  void scriptThatNeverEndsTimesOutAndItsSessionCloses() {
    Agent agent =
        bench.on(
            "<h1>Hi</h1>",
            bench.tools().unsafeAllowEvaluate().actionTimeout(Duration.ofMillis(300)));

    assertThat(agent.error("browser_evaluate", "text", "() => { for (;;); }"))
        .startsWith("timed_out: ")
        .contains("session_close");
    agent.ok("session_close");
  }

  @Test
  void evaluateIsOffUnlessTheHostTurnsItOn() {
    assertThat(bench.tools().build().list())
        .map(Tool::name)
        .doesNotContain("browser_evaluate", "handoff_complete");
    Agent agent = bench.on("<title>Hi</title>", bench.tools().unsafeAllowEvaluate());

    assertThat(agent.ok("browser_evaluate", "text", "[document.title, 1 + 1]"))
        .isEqualTo("{\"value\":[\"Hi\",2]}");
    assertThat(agent.error("browser_evaluate", "text", "() => { const a = {}; a.a = a; return a }"))
        .contains("not JSON");
  }
}
