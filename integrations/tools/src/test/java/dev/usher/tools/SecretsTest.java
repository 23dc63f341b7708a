package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.tools.ToolRig.Agent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input autocomplete=cc-number value=@ style='pointer-events: none'>",
        "<input autocomplete=cc-number value=@ aria-hidden=true>",
        "<input autocomplete=cc-number value=@ role=gridcell disabled>",
        "<div inert><label>Card number <input value=@></label></div>",
        "<input name=cvc value=@><div style='position: fixed; inset: 0'></div>",
        "<input value=@ style='-webkit-text-security: disc'>",
        "<textarea name=password readonly>@</textarea>",
        "<select autocomplete=cc-exp-year style='pointer-events: none'><option>2041</select>",
        "<iframe inert srcdoc='<input name=cvc value=@ style=\"width: 280px; height: 30px\">'></iframe>"
      })
  void aSecretFieldIsMaskedWhateverItsStyleOrState(String field) throws IOException {
    Agent agent =
        bench.on(
            "<style>input, textarea, select, iframe { position: absolute; left: 0; top: 0; width: 300px; height: 60px }</style>"
                + field.replace("@", "737"));

    assertThat(agent.call("browser_snapshot").text()).doesNotContainPattern(": \"?737");
    var picture =
        ImageIO.read(
            new ByteArrayInputStream(agent.call("browser_screenshot").png().orElseThrow()));
    assertThat(picture.getRGB(200, 25)).isEqualTo(0xff555555);
    assertThat(picture.getRGB(200, 125)).isEqualTo(0xffffffff);
  }

  @Test
  void aCredentialThatIsShownCannotBeCopiedChangedOrGuessedAt() {
    Agent eve =
        eveOn(
            """
            <input id=word type=password oninput="this.setAttribute('value', value)"><input id=note>
            <button onclick="word.type = 'text'">Show</button><textarea type=password></textarea>""");
    Page page = bench.sessions.session(eve.session).page();
    assertThat(eve.error("browser_type", "selector", "textarea", "credential", "password"))
        .startsWith("unsafe_destination: ");
    eve.ok("browser_type", "selector", "#word", "credential", "password");
    eve.ok("browser_click", "selector", "button");

    for (String key :
        List.of("Control+a", "Control+c", "Control+x", "Home", "ArrowRight", "Space", "Delete")) {
      eve.ok("browser_press", "selector", "#word", "text", key, "changes", false);
    }
    eve.ok("browser_press", "selector", "#note", "text", "Control+v");

    assertThat(page.inputValue("#word")).isEqualTo(RealApp.PASSWORD);
    assertThat(page.inputValue("#note")).doesNotContain(RealApp.PASSWORD);
    assertThat(page.locator("#word[value]").count())
        .as("an attribute for a selector to test")
        .isZero();
    eve.ok("browser_type", "selector", "#word", "text", "");
    eve.ok("browser_press", "selector", "#word", "text", "Control+z");
    assertThat(page.inputValue("#word")).isEmpty();
  }

  @Test
  void aCredentialThatARefusedFormComesBackWithIsSealedToo() {
    bench.site.page(
        "/refused",
        "<input id=word type=password value='"
            + RealApp.PASSWORD
            + "'><button onclick=\"word.type = 'text'\">Show</button>");
    Agent eve = eveOn("<form method=post action=/refused><input type=password></form>");
    eve.ok("browser_type", "selector", "input", "credential", "password", "submit", true);

    eve.ok("browser_click", "selector", "button");
    eve.ok("browser_press", "selector", "#word", "text", "End");
    eve.ok("browser_press", "selector", "#word", "text", "Backspace");

    assertThat(bench.sessions.session(eve.session).page().inputValue("#word"))
        .isEqualTo(RealApp.PASSWORD);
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
