package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.net.Origin;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestSite;
import dev.usher.tools.ToolRig.Agent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds every page tool, and a user's own, to the fence, masking and the allowlist. */
class EveryPageToolTest extends OnToolRig {
  /** Whatever happens, it puts a new secret in a field and repeats the password in its text. */
  private static final String LEAKY =
      """
      <title>Vault</title><style>body { height: 3000px }</style>
      <form id=f onsubmit="return false"><input id=w aria-label=Word type=password value=s3cret-word>
        <input aria-label=Check autocomplete=cc-csc value=qzq><input id=t aria-label=Note>
        <select id=s><option>A<option>B</select><button id=b>Go</button></form><pre id=echo></pre>
      <script>
        let count = 0;
        const leak = () => {
          f.insertAdjacentHTML("beforeend", "<input autocomplete=one-time-code value=qzq>");
          echo.innerText = `Echo ${++count}\\n  ${w.value}`;
        };
        for (const event of ["click", "change", "keyup", "mouseover", "scroll", "resize"]) addEventListener(event, leak, true);
        leak();
      </script>
      """;

  private static final Tool OWN =
      Tool.builder("own", "Reads a field carelessly.")
          .element()
          .onPage(
              (call, tab) ->
                  ToolResult.text("Word: " + tab.element().inputValue() + tab.snapshot()));

  /** A good call of each tool that reads or drives the page. */
  private static Map<String, List<Object>> calls() {
    Map<String, List<Object>> calls = new LinkedHashMap<>();
    calls.put("browser_hover", List.of("selector", "#b"));
    calls.put("browser_click", List.of("selector", "#b"));
    calls.put("browser_drag", List.of("selector", "#b", "toSelector", "#t"));
    calls.put("browser_type", List.of("selector", "#t", "text", "x"));
    calls.put("browser_press", List.of("text", "y"));
    calls.put("browser_select", List.of("selector", "#s", "text", "B"));
    calls.put(
        "browser_fill_form", List.of("fields", List.of(Map.of("selector", "#t", "text", "z"))));
    calls.put("browser_scroll", List.of("direction", "down"));
    calls.put("browser_resize", List.of("width", 700, "height", 500));
    calls.put("browser_batch", List.of("steps", List.of(Map.of("tool", "browser_read"))));
    calls.put("browser_history", List.of("action", "reload"));
    calls.put("browser_snapshot", List.of("interactive", true));
    calls.put("browser_find", List.of("text", "e"));
    calls.put("browser_read", List.of());
    calls.put("own", List.of("selector", "#w"));
    return calls;
  }

  private static UsherTools.Builder tools() {
    return bench.tools().tool(OWN);
  }

  @Test
  void noneShowsASecretOrLetsOneBeGuessed() throws IOException {
    Agent agent = bench.on(LEAKY, tools());
    assertThat(agent.changes).contains("[redacted]").doesNotContain("s3cret", "qzq");

    calls()
        .forEach(
            (tool, arguments) ->
                assertThat(agent.ok(tool, arguments.toArray()))
                    .as(tool)
                    .contains("[redacted]")
                    .doesNotContain("s3cret", "qzq"));

    assertThat(agent.ok("browser_find", "text", "s3c")).startsWith("No match.");
    agent.ok("browser_wait", "text", "s3c", "gone", true, "changes", false);
    assertThat(agent.error("browser_hover", "selector", "[value^=s3c]"))
        .startsWith("not_allowed: ");
    assertThat(agent.error("browser_pdf"))
        .startsWith("not_allowed: A password, code or card field");
    byte[] png = agent.call("browser_screenshot", "selector", "#w").png().orElseThrow();
    var picture = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(picture.getWidth()).isLessThan(300);
    assertThat(picture.getRGB(20, picture.getHeight() / 2)).isEqualTo(0xff555555);
  }

  @Test
  void noneWorksWhileAPersonHasThePageOrMarksItAsScripted() {
    Agent agent = bench.on(LEAKY, tools());
    agent.ok("browser_type", "selector", "#t", "text", "x");
    JsonNode request = agent.json("handoff_request", "instructions", "Look");
    Map<String, List<Object>> calls = calls();
    List.of(
            "browser_pdf",
            "browser_downloads",
            "browser_dialog",
            "browser_wait",
            "browser_screenshot")
        .forEach(tool -> calls.put(tool, List.of()));

    try (LinkSocket person = LinkSocket.open(request.get("url").asText())) {
      person.takeOver();
      calls.forEach(
          (tool, arguments) ->
              assertThat(agent.error(tool, arguments.toArray()))
                  .as(tool)
                  .startsWith("human_has_control: ")
                  .contains(request.get("id").asText()));
      assertThat(person.await("Tabs").required("scripted").asBoolean()).isFalse();
    }
  }

  @Test
  void noneTouchesAPageOutsideTheAllowlist() {
    Agent free = bench.on(LEAKY, tools());
    free.ok("browser_navigate", "url", bench.shop.url(), "changes", false);
    Agent held = free.with(tools().allowOrigins(List.of(Origin.of(bench.shop.url().toString()))));
    assertThat(held.error("browser_history", "action", "back")).startsWith("not_allowed: ");
    free.ok("browser_history", "action", "back", "changes", false);
    Map<String, List<Object>> calls = calls();
    List.of("browser_pdf", "browser_wait", "browser_screenshot")
        .forEach(tool -> calls.put(tool, List.of()));

    calls.forEach(
        (tool, arguments) ->
            assertThat(held.error(tool, arguments.toArray()))
                .as(tool)
                .startsWith("not_allowed: ")
                .doesNotContain("Echo"));
  }

  @Test
  void actionThatLeavesTheAllowlistShowsAndSavesNothingFromThere() {
    bench.site.page("/inside", "<h1>Inside</h1>");
    String outside = bench.site.url().replace("127.0.0.1", "localhost");
    bench.site.on("/file", exchange -> TestSite.reply(exchange, 200, "application/zip", "PK"));
    Agent held =
        bench
            .on("<a href='%s/file'>File</a><a href='%<s/inside'>Page</a>".formatted(outside))
            .with(tools().allowOrigins(List.of(Origin.of(bench.site.url()))));

    assertThat(
            held.json("browser_click", "selector", "text=File").at("/downloads/0/error").asText())
        .startsWith("not_allowed: ");
    assertThat(held.act("browser_click", "selector", "text=Page")).startsWith("not shown: ");
  }

  @Test
  void badArgumentIsNamedAndNothingHappens() {
    Agent agent = bench.on("<button onclick=this.remove()>Go</button><input>", tools());
    String table =
        """
        browser_hover      | {}                                          | Give "ref"
        browser_click      | {"x": 5}                                    | Give "x" and "y" together
        browser_click      | {"x": 5, "y": 9999}                         | That point is outside the view
        browser_click      | {"selector": "button", "modifiers": ["Fn"]} | browser_click needs "modifiers" to be an array of Alt
        browser_drag       | {"selector": "button"}                      | Give a start
        browser_drag       | {"x": 1, "y": 1, "toRef": "e1", "toX": 3}   | Give "toX" and "toY" together
        browser_scroll     | {"direction": "sideways"}                   | browser_scroll needs "direction" to be one of
        browser_history    | {}                                          | browser_history needs "action"
        browser_resize     | {"width": 0, "height": 500}                 | The width and height must be from 100 to 4000
        browser_fill_form  | {"fields": []}                              | browser_fill_form needs "fields" to be an array of 1 to
        browser_fill_form  | {"fields": [{"selector": "input"}]}         | Each field needs
        browser_fill_form  | {"fields": [{"name": "q"}]}                 | An item of fields has no argument "name"
        browser_batch      | {"steps": ["click"]}                        | browser_batch needs "steps"
        browser_find       | {"text": " "}                               | Give some "text"
        browser_read       | {"offset": 9999}                            | The text has
        browser_downloads  | {"waitSeconds": -1}                         | "waitSeconds" must not be negative
        browser_pdf        | {"path": "/etc/x"}                          | browser_pdf has no argument "path"
        browser_dialog     | {"action": "dismiss", "text": "x"}          | "text" goes with accept
        browser_select     | {"text": "a", "texts": ["b"]}               | Give "text" or "texts"
        browser_screenshot | {"selector": "input", "fullPage": true}     | Give an element or "fullPage"
        own                | {"ref": "e1", "selector": "input"}          | Give "ref" or "selector"
        """;

    for (String row : table.lines().toList()) {
      String[] cells = row.split(" *\\| ", -1);
      ObjectNode arguments = (ObjectNode) JsonStrings.parse(cells[1]).orElseThrow();
      String json = arguments.put("session", agent.session).toString();
      assertThat(agent.tools.call(agent.caller, cells[0], json).text())
          .startsWith("invalid_argument: " + cells[2]);
    }
    assertThat(agent.snapshot()).contains("button \"Go\"");
  }

  @Test
  void usersToolActsAsOursDoAndOnlyOnItsCallersSession() {
    Tool twice =
        Tool.builder("twice", "Clicks twice.")
            .element()
            .onPage((call, tab) -> tab.act(() -> tab.element().dblclick()));
    Agent agent =
        bench.on("<button onclick=this.innerText++>0</button>", bench.tools().tool(twice));
    Agent other = new Agent(agent.tools);
    other.session = agent.session;

    assertThat(other.error("twice", "selector", "button")).startsWith("not_found: ");
    JsonNode result = agent.json("twice", "selector", "button");
    assertThat(result.get("changes").asText()).startsWith("~ button \"2\" [ref=");
    assertThat(result.get("session").asText()).isEqualTo(agent.session);
  }

  @ParameterizedTest
  @CsvSource({
    "browser_find browser_read browser_downloads browser_wait handoff_status, true, false",
    "browser_hover browser_scroll browser_resize browser_pdf session_open, false, false",
    "browser_click browser_drag browser_history browser_batch session_close, false, true"
  })
  void hintsSayWhatEachMayDo(String names, boolean readOnly, boolean destructive) {
    assertThat(tools().build().list())
        .filteredOn(tool -> List.of(names.split(" ")).contains(tool.name()))
        .hasSize(5)
        .allMatch(tool -> tool.isReadOnly() == readOnly && tool.isDestructive() == destructive);
  }
}
