package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.usher.tools.ToolRig.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Typing, choosing, pointing and moving about. */
class InputTest extends OnToolRig {
  private static Page page(Agent agent) {
    return bench.sessions.session(agent.session).page();
  }

  @Test
  void codeFillsEveryBoxHoweverThePageMovesOn() {
    bench.site.page(
        "/boxes",
        """
        <h1>Code</h1><style>input { width: 30px }</style>
        <script>
          const rows = {
            input: (box) => { box.maxLength = 1; box.oninput = () => box.value && box.nextSibling?.focus() },
            keyup: (box) => { box.maxLength = 1; box.onkeyup = () => box.nextSibling?.focus() },
            still: (box) => { box.maxLength = 1 },
            script: (box) => { box.oninput = () => box.value = box.value.slice(0, 1) },
          };
          for (const [id, setUp] of Object.entries(rows)) {
            const row = document.body.appendChild(Object.assign(document.createElement("div"), { id }));
            for (let i = 0; i < 6; i++) setUp(row.appendChild(document.createElement("input")));
          }
        </script>
        """);
    Agent eve = new Agent(bench.tools().build()).open("env", "site", "path", "/boxes");

    String told =
        eve.act("browser_type", "selector", "#script input >> nth=0", "credential", "totp");
    for (String row : List.of("input", "keyup", "still")) {
      eve.ok(
          "browser_type",
          "selector",
          "#" + row + " input >> nth=0",
          "text",
          "493 817",
          "changes",
          false);
    }

    assertThat(told.lines()).hasSize(6).allMatch(line -> line.endsWith("]: [redacted]"));
    assertThat(
            (String)
                page(eve)
                    .evaluate(
                        "[...document.querySelectorAll('input')].map(box => box.value).join('')"))
        .matches("(493817){3}\\d{6}");
  }

  @Test
  void typingIsSeenAsKeysAndChecked() {
    Agent agent =
        bench.on(
            """
            <textarea id=keys onkeyup="go.disabled = !this.value"></textarea><button id=go disabled>Import</button>
            <input id=phone oninput="this.value = this.value.replace(/\\D/g, '').replace(/^(\\d{3})(?=\\d)/, '($1) ')">
            <form onsubmit="document.body.append('Sent'); return false">
              <input id=digits oninput="this.value = this.value.replace(/\\D/g, '')"></form>
            <input id=short maxlength=3 value=old><input id=day type=date>
            <input id=mask oninput="this.value = ''" onkeypress="this.value += event.key; return false">
            """);

    assertThat(agent.act("browser_type", "selector", "#keys", "text", "[1,\n 2] é"))
        .contains("~ button \"Import\" [ref=");
    assertThat(
            agent
                .json("browser_type", "selector", "#phone", "text", "5551234")
                .get("note")
                .asText())
        .isEqualTo("The field has reformatted the text.");
    assertThat(agent.error("browser_type", "selector", "#digits", "text", "-1.5", "submit", true))
        .startsWith("conflict: The text was typed, but");
    assertThat(agent.error("browser_type", "selector", "#short", "text", "too long"))
        .isEqualTo(
            "invalid_argument: That field takes at most 3 characters, so nothing was typed.");
    assertThat(agent.error("browser_type", "selector", "#go", "text", "x"))
        .startsWith("invalid_argument: That element takes no text.");
    agent.ok("browser_type", "selector", "#day", "text", "2031-02-03", "changes", false);
    agent.ok("browser_type", "selector", "#mask", "text", "ab", "changes", false);

    assertThat(agent.snapshot()).contains(": old", "2031-02-03", ": ab").doesNotContain("Sent");
    assertThat(page(agent).inputValue("#keys")).isEqualTo("[1,\n 2] é");
  }

  @Test
  void editorGetsTheExactTextOrTheCallFails() {
    Agent agent =
        bench.on(
            """
            <div id=rich contenteditable><p>Old <b>text</b></p></div>
            <div id=locked contenteditable onbeforeinput="return false">Fixed</div>
            <div id=code><textarea style="opacity: 0" oninput="view.innerText += this.value; this.value = ''"
              onpaste="view.innerText = event.clipboardData.getData('text'); return false"
              oncopy="event.clipboardData.setData('text', view.innerText); return false"></textarea>
              <pre id=view>old</pre></div>
            """);
    String python = "def f():\n    if x:\n\n        return (1)\n";

    agent.ok("browser_type", "selector", "#code", "text", python, "changes", false);
    agent.ok("browser_type", "selector", "#rich b", "text", "One\nTwo", "changes", false);

    assertThat(page(agent).innerText("#view")).isEqualTo(python);
    assertThat(page(agent).innerText("#rich")).matches("One\n+Two");
    Agent hasty = agent.with(bench.tools().actionTimeout(Duration.ofSeconds(20)));
    assertThat(hasty.error("browser_type", "selector", "#locked", "text", "New"))
        .startsWith("conflict: ");
  }

  @Test
  void formOfEveryKindOfFieldIsFilledInOneCall(@TempDir Path folder) throws IOException {
    bench.site.page("/done", "<h1>Done</h1>");
    Files.writeString(folder.resolve("a.txt"), "a");
    Files.writeString(folder.resolve("b.txt"), "b");
    Agent agent =
        bench.on(
            """
            <form action=/done>
              <input type=file name=f multiple>
              <select name=tags multiple><option>x<option>y<option>z</select>
              <select name=size><option>S<option>L</select>
              <label><input type=checkbox name=gift> Gift</label><input type=checkbox name=news checked>
              <p>Red</p><input type=hidden name=colour>
              <div id=pick role=combobox tabindex=0 onclick="list.hidden = !list.hidden">Colour
                <ul id=list role=listbox hidden><li role=option onclick="colour.value = 'red'">Red</ul></div>
              <input name=q><button>Send</button>
            </form><script>colour = document.forms[0].colour</script>
            """,
            bench.tools().uploadFolder(folder));

    agent.ok(
        "browser_upload",
        "selector",
        "[name=f]",
        "texts",
        List.of("a.txt", "b.txt"),
        "changes",
        false);
    agent.ok(
        "browser_select", "selector", "[name=tags]", "texts", List.of("x", "z"), "changes", false);
    assertThat(agent.error("browser_select", "selector", "[name=size]", "texts", List.of("S", "L")))
        .isEqualTo("invalid_argument: That list takes only one option.");
    Map<String, Object> size = Map.of("selector", "[name=size]", "text", "L");
    assertThat(
            agent.error(
                "browser_fill_form", "fields", List.of(size, Map.of("ref", "e999", "text", ""))))
        .startsWith("not_found: Field 2 failed, after 1 had been filled.");
    JsonNode sent =
        agent.json(
            "browser_fill_form",
            "submit",
            true,
            "fields",
            List.of(
                size,
                Map.of("selector", "label", "checked", true),
                Map.of("selector", "[name=news]", "checked", false),
                Map.of("selector", "#pick", "text", "Red"),
                Map.of("selector", "[name=q]", "text", "tea")));

    assertThat(sent.get("url").asText())
        .endsWith("/done?f=a.txt&f=b.txt&tags=x&tags=z&size=L&gift=on&colour=red&q=tea");
  }

  @Test
  void hoversClicksAndDrags() {
    Agent agent =
        bench.on(
            """
            <style>li ul { display: none } li:hover ul { display: block }
              #pad { position: absolute; left: 400px; top: 200px; width: 200px; height: 200px }</style>
            <ul><li>Products<ul><li><a href=#kettles>Kettles</a></ul></ul>
            <div draggable=true ondragstart="event.dataTransfer.setData('text', 'Card')">Card</div>
            <div ondragover="return false" ondrop="out.innerText = 'Dropped ' + event.dataTransfer.getData('text')">Bin</div>
            <div id=pad oncontextmenu="return false" onmousedown="from = event.clientX"
              onmouseup="out.innerText = [event.button, event.shiftKey, from, event.clientX]">Pad</div>
            <p id=out>-</p>
            """);
    String card = agent.told("Card");
    String bin = agent.told("Bin");

    assertThat(agent.act("browser_hover", "ref", agent.told("Products")))
        .contains("+ link \"Kettles\"");
    assertThat(agent.ok("browser_click", "ref", agent.told("Kettles"))).contains("#kettles");
    agent.ok("browser_hover", "selector", "#pad", "changes", false);
    assertThat(agent.act("browser_drag", "ref", card, "toRef", bin)).contains("Dropped Card");
    assertThat(agent.act("browser_drag", "x", 410, "y", 210, "toX", 590, "toY", 300))
        .isEqualTo("~ 0,false,410,590");
    assertThat(agent.act("browser_click", "x", 420, "y", 220, "modifiers", List.of("Shift")))
        .isEqualTo("~ 0,true,420,420");
    assertThat(agent.act("browser_click", "selector", "#pad", "button", "right"))
        .isEqualTo("~ 2,false,500,500");
    assertThat(agent.ok("browser_find", "text", "Pad", "boxes", true))
        .contains("[box=400,200,200,200]");
  }

  @Test
  void scrollsAnInnerListResizesAndGoesBack() {
    bench.site.page("/second", "<h1>Second</h1>");
    Agent agent =
        bench.on(
            """
            <p id=width></p><div id=list style="height: 200px; overflow: auto"></div>
            <script>
              const more = () => list.insertAdjacentHTML("beforeend", `<p style="height: 900px">Part ${list.children.length + 1}</p>`);
              list.onscroll = () => list.scrollTop + 250 > list.scrollHeight && more();
              onresize = () => width.innerText = "Width " + innerWidth;
              more();
            </script>
            """);

    assertThat(agent.error("browser_history", "action", "back"))
        .isEqualTo("not_found: This tab has no page to go back to. It has not moved.");
    assertThat(agent.act("browser_scroll", "direction", "bottom")).isEqualTo("+ Part 2");
    assertThat(agent.json("browser_scroll", "direction", "top").get("scrolled").asText())
        .isEqualTo("0%");
    assertThat(agent.act("browser_resize", "width", 500, "height", 400)).contains("Width 500");
    agent.ok("browser_navigate", "url", "/second", "changes", false);
    assertThat(agent.act("browser_history", "action", "back")).contains("Part 1");
    assertThat(agent.act("browser_history", "action", "forward")).isEqualTo("heading \"Second\"");
  }
}
