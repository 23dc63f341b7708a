package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.tools.ToolRig.Agent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class SecretsTest extends OnToolRig {
  private static final String BOBS_PASSWORD = "Kettle-Whistle-4";

  @Test
  void secretFieldsAreMaskedWhereverTheyAre() {
    Agent agent =
        bench.on(
            """
            <input aria-label="Name" value="Ada">
            <input aria-label="Hinted" type="password" placeholder="Type it" value="qa">
            <table><tr><th>Check</th><td><input autocomplete="billing cc-csc" value="qb"></td></tr></table>
            <label>Card number (no spaces): <input value="qc"></label>
            <input name="smsCode" value="qd"><input maxlength="1" value="§">
            <input type="password" style="pointer-events: none" value="qe">
            <iframe srcdoc="<input autocomplete=one-time-code value=qf>"></iframe>
            <div id="host"></div>
            <script>host.attachShadow({ mode: "open" }).innerHTML = "<input type=password value=qg>"</script>
            <a href="/reset?token=qh">Reset</a>
            """);

    assertThat(agent.snapshot())
        .containsPattern("textbox \"Name\".*: Ada")
        .doesNotContainPattern("q[a-h]|§");
  }

  @Test
  void cardExpiryThatIsChosenFromAListIsHiddenButCanStillBeChosen() throws IOException {
    Agent agent =
        bench.on(
            """
            <select aria-label="Month" autocomplete="cc-exp-month"
              style="position: absolute; left: 0; top: 100px; width: 300px; height: 40px">
              <option>June<option>July</select>
            <table><tr><th>Valid</th><td>until <select aria-label="Year" autocomplete="cc-exp-year">
              <optgroup label="Soon"><option>Year: 2041<option selected>Year: 2042</select></table>
            <select aria-label="Size"><option>Small<option selected>Large</select>
            """);

    agent.ok("browser_select", "ref", agent.ref("Month"), "text", "July");

    assertThat(agent.snapshot())
        .contains("option \"June\"\n", "option \"July\"\n", "option \"Large\" [selected]")
        .containsOnlyOnce("[selected]")
        .containsOnlyOnce("Year: 2042");
    var picture =
        ImageIO.read(
            new ByteArrayInputStream(agent.call("browser_screenshot").png().orElseThrow()));
    assertThat(picture.getRGB(200, 120)).isEqualTo(0xff555555);
  }

  @Test
  void passwordStaysMaskedOnceShownOrRepeated() {
    Agent agent =
        bench.on(
            """
            <input id="f" type="password" value="s3cret-word">
            <button onclick="f.type = 'text'; this.after('It is ' + f.value)">Show</button>
            """);

    agent.ok("browser_click", "ref", agent.ref("Show"));

    assertThat(agent.snapshot()).contains("It is [redacted]").doesNotContain("s3cret");
  }

  @Test
  void screenshotPaintsOverACardNumberOnly() throws IOException {
    Agent agent =
        bench.on(
            """
            <style>input { position: absolute; left: 0; width: 300px; height: 40px }</style>
            <input style="top: 0" autocomplete="cc-number" value="4242"><input style="top: 100px" value="Ada">
            """);

    var picture =
        ImageIO.read(
            new ByteArrayInputStream(agent.call("browser_screenshot").png().orElseThrow()));

    assertThat(picture.getRGB(200, 20)).isEqualTo(0xff555555);
    assertThat(picture.getRGB(200, 120)).isEqualTo(0xffffffff);
  }

  @Test
  void credentialsReachThePageButNotTheModel() {
    Agent eve = eveOn("<input id=a type=password aria-label=Word><input id=b aria-label=Digits>");

    eve.ok("browser_type", "ref", eve.ref("Word"), "credential", "password");
    eve.ok("browser_type", "selector", "#b", "credential", "totp");

    Page page = bench.sessions.session(eve.session).page();
    assertThat(page.inputValue("#a")).isEqualTo(RealApp.PASSWORD);
    assertThat(page.inputValue("#b")).matches("\\d{6}");
    assertThat(eve.snapshot())
        .containsPattern("Word.*: \\[redacted]\\n.*Digits.*: \\[redacted]")
        .doesNotContain(RealApp.PASSWORD, page.inputValue("#b"));
  }

  @Test
  void credentialGoesOnlyToAPasswordFieldOnTheAdaptersOrigin() {
    try (TestSite other = new TestSite().page("/", "<input type=password aria-label=Foreign>")) {
      Agent eve = eveOn("<input aria-label=Search><iframe src='" + other.url() + "'></iframe>");
      eve.ok("browser_wait", "selector", "iframe >> internal:control=enter-frame >> input");

      assertThat(eve.error("browser_type", "ref", eve.ref("Search"), "credential", "password"))
          .startsWith("unsafe_destination: ");
      assertThat(eve.error("browser_type", "ref", eve.ref("Search"), "credential", "pin"))
          .startsWith("not_found: ");
      assertThat(eve.error("browser_type", "ref", eve.ref("Foreign"), "credential", "password"))
          .startsWith("unsafe_destination: ");
      assertThat(eve.snapshot()).doesNotContain("[redacted]");
      eve.ok("browser_navigate", "url", other.url());
      assertThat(eve.error("browser_type", "ref", eve.ref("Foreign"), "credential", "password"))
          .startsWith("unsafe_destination: ");
    }
  }

  @Test
  void tokenThatThePageShowsIsRemoved() {
    Agent bob =
        new Agent(bench.tools().build()).open("env", "staging", "user", "bob", "path", "/orders");
    bench
        .sessions
        .session(bob.session)
        .page()
        .evaluate(
            "password => document.title = document.body.innerText = `Leak ${localStorage.token} ${password}`",
            BOBS_PASSWORD);

    assertThat(bob.snapshot())
        .contains("title: Leak [redacted] [redacted]")
        .doesNotContain("eyJ", BOBS_PASSWORD);
  }

  private static Agent eveOn(String html) {
    bench.site.page("/eve", "<h1>Hello</h1>" + html);
    return new Agent(bench.tools().build()).open("env", "site", "path", "/eve");
  }
}
