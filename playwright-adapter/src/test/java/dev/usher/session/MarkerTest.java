package dev.usher.session;

import static dev.usher.session.FailureAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A marker means what it means to Playwright, however it is watched for. */
@Timeout(60)
class MarkerTest extends LoggedInTestBase {
  @ParameterizedTest
  @ValueSource(strings = {"text=alice", "h1:has-text('alice')", "//h1", "body >> h1", "b, h1"})
  void anyKindOfSelectorIsFound(String marker) {
    app.loggedIn = marker;

    assertThat(sessions.open(alice).page().isVisible("h1")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "host.attachShadow({mode: 'open'}).innerHTML = '<h1 class=user>in</h1>'",
        "host.innerHTML = '<div class=user style=display:contents><h1>in</h1></div>'",
        "late.hidden = false",
        "location = '/'"
      })
  void markerIsFoundHoweverItArrives(String script) {
    app.site.page(
        "/late",
        "<p id=host></p><h1 id=late class=user hidden>in</h1><script>setTimeout(() => %s, 200)</script>"
            .formatted(script));

    assertThat(sessions.open(alice, "/late").page().isVisible("h1:visible")).isTrue();
  }

  @Test
  void pageThatBreaksTheBrowsersOwnQueriesIsStillChecked() {
    app.site.page(
        "/odd", "<script>document.querySelectorAll = () => []</script><h1 class=user>in</h1>");

    assertThat(sessions.open(alice, "/odd").page().innerText("h1")).isEqualTo("in");
  }

  @ParameterizedTest
  @ValueSource(strings = {"display:none", "visibility:hidden", "height:0", "width:0"})
  void matchThatDoesNotShowIsNoLogin(String style) {
    app.site.page(
        "/out", "<h1 class=user style=%s>x</h1><form id=login>out</form>".formatted(style));

    assertFails(ErrorCode.NOT_LOGGED_IN, () -> sessions.open(alice, "/out"));
  }

  @Test
  void matchThatAScriptAddsAndAtOnceHidesIsNoLogin() {
    app.site.page(
        "/out",
        """
        <body><script>setTimeout(async () => {
          document.body.innerHTML = "<h1 class=user>x</h1><form id=login>out</form>";
          await null;
          document.querySelector("h1").hidden = true;
        }, 500)</script>""");

    assertFails(ErrorCode.NOT_LOGGED_IN, () -> sessions.open(alice, "/out"));
  }

  @Test
  void negationReachesIntoShadowRoots() {
    app.loggedIn = "body:not(:has(#login))";
    app.site.page(
        "/out", "<div><template shadowrootmode=open><form id=login>out</form></template></div>");

    assertFails(ErrorCode.NOT_LOGGED_IN, () -> sessions.open(alice, "/out"));
  }

  @Test
  void partOfASelectorThatOnlyPlaywrightKnowsIsNotSkipped() {
    app.loggedIn = "h1:not(:is(:has-text('Log in')))";
    app.site.page("/out", "<h1>Log in</h1><form id=login>out</form>");

    assertFails(ErrorCode.NOT_LOGGED_IN, () -> sessions.open(alice, "/out"));
  }
}
