package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.net.Origin;
import dev.usher.testing.TestSite;
import dev.usher.token.TokenManager;
import dev.usher.tools.ToolRig.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardsTest extends OnToolRig {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          browser_navigate | {"session": "s"}                    | invalid_argument: browser_navigate needs "url" to be a string.
          browser_type     | {"session": 7}                      | invalid_argument: browser_type needs "session" to be a string.
          browser_click    | {"session": "s", "element": "e1"}   | invalid_argument: browser_click has no argument "element". It takes [session, ref
          browser_tabs     | {"session": "s", "action": "fly"}   | invalid_argument: browser_tabs needs "action" to be one of list, select
          handoff_status   | {"id": "h", "waitSeconds": 1.5}     | invalid_argument: handoff_status needs "waitSeconds" to be a whole number.
          session_list     | [1]                                 | invalid_argument: The arguments must be one JSON object.
          session_list     | {"a":                               | invalid_argument: The arguments must be one JSON object.
          session_open     | {}                                  | invalid_argument: Give "env"
          session_open     | {"url": "shop.test"}                | invalid_argument: Only http and https
          browser_snapshot | {"session": "nope", "ref": null}    | not_found: You have no open session
          handoff_status   | {"id": "nope"}                      | not_found: You made no request
          browser_fly      | {}                                  | not_found: There is no such tool.
          """)
  void badCallGivesACodedError(String tool, String arguments, String message) {
    ToolResult result = bench.tools().build().call("caller", tool, arguments);

    assertThat(result.isError()).isTrue();
    assertThat(result.text()).startsWith(message);
  }

  @Test
  void withNoAdapterAModelIsToldToGiveAUrl() {
    try (TokenManager none = TokenManager.builder().store(bench.store).build()) {
      Agent agent = new Agent(bench.tools().tokens(none).build());

      assertThat(agent.error("session_open", "env", "staging"))
          .isEqualTo("invalid_config: No env is configured. Give \"url\" instead.");
    }
  }

  @Test
  void callerSeesOnlyItsOwnSessionsAndHandoffs() {
    Agent owner = bench.on("<h1>Mine</h1>");
    Agent other = new Agent(owner.tools);
    other.session = owner.session;

    assertThat(other.ok("session_list")).isEqualTo("{\"sessions\":[]}");
    assertThat(other.error("browser_snapshot")).startsWith("not_found: ");
    assertThat(other.error("session_close")).startsWith("not_found: ");
    String id = owner.json("handoff_request", "instructions", "Look").get("id").asText();
    assertThat(other.error("handoff_cancel", "id", id)).startsWith("not_found: ");

    owner.tools.release(other.caller);
    assertThat(bench.sessions.sessions()).hasSize(1);
    owner.tools.release(owner.caller);
    assertThat(bench.sessions.sessions()).isEmpty();
  }

  @Test
  void onlyWebUrlsOpen() throws IOException {
    String file = Files.writeString(folder.resolve("note.txt"), "private").toUri().toString();
    Agent agent = bench.on("<h1>Home</h1>");

    for (String url :
        List.of(
            file,
            " " + file.replace("file", "FILE"),
            "view-source:" + file,
            "chrome://version",
            "javascript:1",
            "data:text/html,x")) {
      assertThat(agent.error("browser_navigate", "url", url)).as(url).startsWith("not_allowed: ");
      assertThat(agent.error("session_open", "url", url)).as(url).startsWith("not_allowed: ");
    }
    assertThat(agent.snapshot()).contains("Home");
  }

  @Test
  void allowlistHoldsForUrlsLinksFramesAndRedirects() {
    AtomicInteger visits = new AtomicInteger();
    try (TestSite outside =
        new TestSite()
            .on(
                "/",
                exchange ->
                    TestSite.reply(
                        exchange, 200, "text/html", "Outside " + visits.incrementAndGet()))) {
      bench.site.on(
          "/away",
          exchange -> {
            exchange.getResponseHeaders().add("Location", outside.url());
            exchange.sendResponseHeaders(302, -1);
          });
      Agent agent =
          bench.on(
              "<a href='%s'>Leave</a><iframe src='%<s'></iframe>".formatted(outside.url()),
              bench.tools().allowOrigins(List.of(Origin.of(bench.site.url()))));

      assertThat(agent.error("session_open", "env", "staging")).startsWith("not_allowed: ");
      assertThat(agent.error("browser_navigate", "url", outside.url())).startsWith("not_allowed: ");
      agent.call("browser_click", "ref", agent.ref("Leave"));
      assertThat(agent.error("browser_navigate", "url", bench.site.url("/away")))
          .startsWith("not_allowed: ");

      assertThat(visits).hasValue(0);
    }
  }

  @Test
  void uploadsComeOnlyFromTheNamedFolder() throws IOException {
    Path allowed = Files.createDirectory(folder.resolve("up"));
    Path outside = Files.writeString(folder.resolve("up-not.txt"), "private");
    Files.writeString(allowed.resolve("cv.txt"), "first");
    Files.writeString(allowed.resolve("photo.txt"), "second");
    Files.createSymbolicLink(allowed.resolve("link.txt"), outside);
    String html =
        "<input id=f type=file onchange='this.files[0].text().then(t => document.body.append(t))'><button onclick=f.click()>Pick</button>";
    Agent agent = bench.on(html, bench.tools().uploadFolder(allowed));

    for (String path :
        List.of(outside.toString(), "../up-not.txt", "link.txt", "missing.txt", ".", "a\0b")) {
      assertThat(agent.error("browser_upload", "selector", "#f", "text", path))
          .as(path)
          .startsWith("not_allowed: ");
    }
    agent.ok("browser_upload", "selector", "#f", "text", "cv.txt");
    agent.ok("browser_wait", "text", "first");
    agent.ok(
        "browser_upload",
        "ref",
        agent.ref("Pick"),
        "text",
        allowed.resolve("photo.txt").toString());
    agent.ok("browser_wait", "text", "second");
    assertThat(bench.on(html).error("browser_upload", "selector", "#f", "text", "cv.txt"))
        .contains("no folder");
  }

  @Test
  void addedToolIsCheckedAndItsCrashBecomesAnError() {
    Tool divide =
        Tool.builder("divide", "Divides 6.")
            .required("by", Tool.Type.INTEGER, "The divisor.")
            .build(call -> ToolResult.text("" + 6 / call.integer("by", 1)));
    Agent agent = new Agent(bench.tools().tool(divide).build());

    assertThat(agent.ok("divide", "by", 2)).isEqualTo("3");
    assertThat(agent.error("divide", "by", "2")).startsWith("invalid_argument: ");
    assertThat(agent.error("divide", "by", 0))
        .startsWith("unexpected_response: divide failed with ArithmeticException");
    assertThatThrownBy(() -> bench.tools().tool(divide).tool(divide).build())
        .hasMessage("Two tools are named divide.");
  }
}
