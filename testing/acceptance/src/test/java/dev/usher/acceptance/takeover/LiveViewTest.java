package dev.usher.acceptance.takeover;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.FilePayload;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What a person does in the picture arrives in the agent's page. */
class LiveViewTest extends TakeoverFixture {
  private static final int TEXT = 0;
  private static final int SELECT = 1;
  private static final int POPUP = 2;
  private static final int DIALOGS = 3;
  private static final int FILE = 4;
  private static final int PASSKEY = 5;
  private static final int FREEZE = 6;

  @Test
  void typedPastedAndComposedTextEachArrivesOnce() {
    stage("controls.html");
    TestPerson person = pressRow(atDesktop().open(ask()).takeOver(), TEXT);
    Keyboard keyboard = person.page().keyboard();

    keyboard.type("a.b@c.dX");
    keyboard.press("Backspace");
    person.page().context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    person.page().evaluate("navigator.clipboard.writeText(' pasted ')");
    keyboard.press("ControlOrMeta+v");
    CDPSession ime = person.page().context().newCDPSession(person.page());
    ime.send(
        "Input.imeSetComposition", json("{text: 'nihao', selectionStart: 5, selectionEnd: 5}"));
    keyboard.insertText("你好");
    keyboard.insertText("👩‍🚀");
    handBack(person);

    assertThat(page.inputValue("#text")).isEqualTo("a.b@c.d pasted 你好👩‍🚀");
  }

  @Test
  void onAPhoneATappedFieldOpensTheKeyboardAndASwipeScrolls() {
    stage("controls.html");
    TestPerson person = onPhone().open(ask()).takeOver();
    person.page().locator("#fields input").first().waitFor(attached());

    pressRow(person, TEXT);
    assertThat(person.page().locator("textarea:focus")).isEditable();
    person.page().keyboard().insertText("hi!");
    // Android's keyboards delete without a key.
    person.page().evaluate("document.execCommand('delete')");
    person.press(300, 25);
    assertThat(person.page().locator("textarea:focus")).hasCount(0);
    CDPSession finger = person.page().context().newCDPSession(person.page());
    double top = person.picture().boundingBox().y;
    // Stamped, since a finger that seems to have rested first would drag.
    long second = Instant.now().getEpochSecond();
    touch(finger, second, "touchStart", "{x: 300, y: " + (top + 300) + "}");
    touch(finger, second, "touchMove", "{x: 300, y: " + (top + 100) + "}");
    touch(finger, second, "touchEnd", "");
    handBack(person);

    assertThat(page.inputValue("#text")).isEqualTo("hi");
    page.waitForFunction("scrollY > 100");
  }

  @Test
  void sheetMirrorsFramesShadowRootsAndSelectsButNoSecret() {
    stage("form.html");
    page.frameLocator("iframe").locator("#card").waitFor();
    TestPerson person = onPhone().open(ask()).takeOver();

    person.button("Form").tap();
    person.sees("Goes to " + site.url());
    assertThat(person.field("Email")).hasValue("a@b.c");
    assertThat(person.field("Password")).hasValue("");
    assertThat(person.field("Password")).hasAttribute("autocomplete", "current-password");
    assertThat(person.field("Card number")).hasValue("");
    assertThat(person.field("Code")).hasAttribute("autocomplete", "one-time-code");
    assertThat(person.field("Code")).hasAttribute("inputmode", "numeric");
    person.field("Country").selectOption("Ghana");
    person.field("Remember me").check();
    person.field("Code").fill("654321");
    person.field("Card number").fill("4242424242424242");
    person.button("Fill").tap();
    assertThat(person.field("Card number")).hasValue("");
    handBack(person);

    // Reading a secret back would give a mask.
    assertThat(page.locator("#password").evaluate("field => field.value == 'old'")).isEqualTo(true);
    assertThat(page.inputValue("#country")).isEqualTo("Ghana");
    assertThat(page.isChecked("#remember")).isTrue();
    assertThat(page.locator("#code").evaluate("field => field.value == 654321")).isEqualTo(true);
    assertThat(page.frames().get(1).evaluate("card.value == '42'.repeat(8)")).isEqualTo(true);
  }

  @Test
  void selectsDialogsAndFileChoosersAreShownToThePerson() {
    stage("controls.html");
    TestPerson person = atDesktop().open(ask()).takeOver();

    pressRow(person, SELECT).button("Ghana").click();
    pressRow(person, DIALOGS).sees("Hello").button("OK").click();
    person.sees("Pay <b>$40</b>?").button("OK").click();
    pressRow(person, FILE)
        .page()
        .locator("#prompt input")
        .setInputFiles(new FilePayload("id.txt", "text/plain", new byte[300_000]));
    assertThat(person.page().locator("#prompt")).isHidden();
    handBack(person);

    assertThat(page.inputValue("#country")).isEqualTo("Ghana");
    assertThat(page.evaluate("confirmed")).isEqualTo(true);
    assertThat(page.evaluate("[...file.files].map(f => f.name + f.size).join()"))
        .isEqualTo("id.txt300000");
  }

  @Test
  void viewFollowsAPopupAndReturnsWhenItCloses() {
    stage("controls.html");
    TestPerson person = atDesktop().open(ask()).takeOver();

    pressRow(person, POPUP);
    person.page().locator("#tabs [aria-current=true]:text('Provider')").waitFor();
    // The tabs make the stage shorter. A press on a picture of another width may be refused.
    String fitted =
        """
        () => {
          const { clientWidth, clientHeight } = document.getElementById('stage');
          const { viewport } = document.getElementById('picture').dataset;
          return viewport === `${clientWidth}x${clientHeight}`;
        }""";
    person.page().waitForFunction(fitted);
    pressRow(person, 0);
    person.page().waitForFunction("() => document.getElementById('tabs').hidden");
    pressRow(person, TEXT).page().keyboard().type("back");
    handBack(person);

    assertThat(page.evaluate("signedIn")).isEqualTo(true);
    assertThat(page.inputValue("#text")).isEqualTo("back");
  }

  @Test
  void passkeyRequestIsCancelledSoThatTheFallbackRuns() {
    stage("controls.html");
    CompletableFuture<String> fallback = new CompletableFuture<>();
    site.on(
        "/fallback",
        ask -> fallback.complete(new String(ask.getRequestBody().readAllBytes(), UTF_8)));

    pressRow(atDesktop().open(ask()).takeOver(), PASSKEY).sees("asked for a passkey");

    assertThat(fallback.join()).isEqualTo("NotAllowedError");
  }

  @Test
  void frozenPageIsMarkedStaleAndItsBacklogOfMovesIsCoalesced() {
    stage("controls.html");
    CompletableFuture<Void> thaw = new CompletableFuture<>();
    own(() -> thaw.complete(null));
    site.on(
        "/hold",
        exchange -> {
          thaw.join();
          TestSite.reply(exchange, 200, "text/plain", "");
        });
    page.evaluate("moves = 0; onmousemove = () => { moves++ }; 0");
    TestPerson person = atDesktop().open(ask()).takeOver().sees("Live").sees("run its own script");

    pressRow(person, FREEZE);
    BoundingBox box = person.picture().boundingBox();
    person.page().mouse().move(box.x + 700, box.y + 600, new Mouse.MoveOptions().setSteps(300));
    pressRow(person, TEXT).sees("Stale");
    assertThat(person.page().textContent("#health")).matches("Stale · \\d+ s old");
    person.sees("You are in control");
    thaw.complete(null);
    handBack(person.sees("Live"));

    assertThat((Integer) page.evaluate("moves")).isBetween(1, 30);
    assertThat(page.locator("#text")).isFocused();
  }

  private static Locator.WaitForOptions attached() {
    return new Locator.WaitForOptions().setState(WaitForSelectorState.ATTACHED);
  }

  private static void touch(CDPSession finger, long second, String type, String point) {
    finger.send(
        "Input.dispatchTouchEvent",
        json("{type: " + type + ", timestamp: " + second + ", touchPoints: [" + point + "]}"));
  }

  private static JsonObject json(String lenient) {
    return JsonParser.parseString(lenient).getAsJsonObject();
  }
}
