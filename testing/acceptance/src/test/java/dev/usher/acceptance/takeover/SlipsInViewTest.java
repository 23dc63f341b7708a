package dev.usher.acceptance.takeover;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.WebSocketRoute;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.BoundingBox;
import dev.usher.handoff.HandoffStatus;
import dev.usher.internal.Resources;
import dev.usher.testing.TestPerson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Double taps, second thoughts, small screens, bad networks and damaged links. */
class SlipsInViewTest extends TakeoverFixture {
  private static final String AMOUNT =
      """
      <form method=post action=/sent><input class=row name=amount value=400 aria-label=Amount>
      <input class=row name=pin type=password aria-label=PIN>
      <button style="position: fixed; inset: auto 0 0; height: 90px">Pay</button></form>""";

  /** Stands between a person's page and the gateway, and can lose what either sends. */
  private static final class Network {
    private final List<WebSocketRoute> sockets = new ArrayList<>();
    boolean losesInput;
    boolean losesReplies;

    /** While it is not null, replies wait here. */
    List<String> delayed;

    Network(Page page) {
      page.routeWebSocket(
          "**/socket",
          socket -> {
            sockets.add(socket);
            WebSocketRoute gateway = socket.connectToServer();
            socket.onMessage(
                frame -> {
                  if (!losesInput) {
                    gateway.send(frame.text());
                  }
                });
            gateway.onMessage(
                frame -> {
                  if (!losesReplies && frame.text() != null) {
                    if (delayed == null) {
                      socket.send(frame.text());
                    } else {
                      delayed.add(frame.text());
                    }
                  }
                });
          });
    }

    void catchUp() {
      List<String> replies = delayed;
      delayed = null;
      replies.forEach(sockets.get(sockets.size() - 1)::send);
    }

    void cut() {
      sockets.get(sockets.size() - 1).close();
    }
  }

  @Test
  void aDoubleTapOnFillDoesNotPressWhatIsUnderIt() {
    stageHtml(AMOUNT);
    TestPerson person = withFields(onPhone().open(ask()).takeOver());
    person.button("Form").tap();
    person.field("Amount").fill("40");
    BoundingBox fill = person.button("Fill").boundingBox();

    new Gestures(person).doubleTapScreen(fill.x + 20, fill.y + 20);
    person.sees("That was a double press");
    handBack(person);

    assertThat(received).isEmpty();
    assertThat(page.inputValue("[name=amount]")).isEqualTo("40");
  }

  @Test
  void anAbandonedEditNeverOverwritesACorrectionInThePicture() {
    stageHtml(AMOUNT);
    TestPerson person = withFields(atDesktop().open(ask()).takeOver());
    person.button("Form").click();
    person.field("Amount").fill("4000");
    person.button("Close").click();
    person.button("Form").click();
    person.field("PIN").fill("0000");

    pressRow(person, 1).page().keyboard().type("4821");
    person.button("Fill").click();
    person.page().keyboard().press("Enter");

    assertThat(awaitPosts(1)).containsExactly("amount=400&pin=4821");
  }

  @Test
  void aCodeThatIsFilledIntoTheFirstBoxReachesAllSix() {
    stageHtml(Resources.text(TakeoverFixture.class, "checkout.html"));
    TestPerson person = withFields(onPhone().open(ask()).takeOver());

    pressRow(person.fill(Map.of("pasted 1", "123 456")).fill(Map.of("keyed 1", "654321")), 6);

    assertThat(awaitPosts(1).get(0).replaceAll("&(pasted|keyed)=", ""))
        .startsWith("pasted=123456654321&");
  }

  @Test
  void aDateIsTypedAfterAClickAndEnterDoesNotPickToday() {
    stageHtml(
        "<form method=post action=/sent><input class=row type=date name=day><button>Go</button></form>");
    TestPerson person = atDesktop().open(ask()).takeOver();

    person.press(288, 25).button("Cancel").click();
    person.press(10, 25).page().keyboard().type("02022031\n");

    assertThat(awaitPosts(1)).containsExactly("day=2031-02-02");
  }

  @Test
  void aCalendarThatIsOpenedAgainKeepsTheDateThatWasPicked() {
    stageHtml(
        """
        <form method=post action=/sent><input class=row type=date name=day onchange="form.submit()"
          onclick="setInterval(() => this.showPicker(), 100)"></form>""");
    TestPerson person = withFields(onPhone().open(ask()).takeOver());

    new Gestures(person).press(288, 25);
    person.page().locator("#prompt [type=date]").fill("2031-02-03");
    person.button("OK").tap();

    assertThat(awaitPosts(1)).containsExactly("day=2031-02-03");
  }

  @Test
  void aPhoneZoomsOutToADesktopLayoutAndPinchesAndPansToItsButton() {
    stageHtml(
        """
        <style>html, body { overflow: hidden; height: 100% }</style>
        <form method=post action=/sent style="position: fixed; inset: 0 auto 0 0; width: 1100px">
        <button name=approved value=1 style="position: absolute; left: 1000px; top: 100px; height: 40px">Approve</button></form>""");
    TestPerson person = onPhone().open(ask()).takeOver().sees("Zoom out to see all of it");
    Gestures hands = new Gestures(person);
    double y = person.picture().boundingBox().y + 40;

    person.button("Zoom out").tap();
    hands.fingers(List.of(List.of(50.0, 350.0), List.of(125.0, 275.0)), y);
    person.page().locator("#picture[data-viewport^='1404x']").waitFor();
    hands.fingers(List.of(List.of(20.0, 120.0), List.of(20.0, 320.0)), y);
    hands.fingers(List.of(List.of(380.0), List.of(200.0), List.of(5.0)), y);
    hands.fingers(List.of(List.of(380.0), List.of(200.0), List.of(150.0)), y);
    assertThat(person.picture().boundingBox().width).isCloseTo(3 * 390, within(2.0));
    hands.press(1020, 120);

    assertThat(awaitPosts(1)).containsExactly("approved=1");
  }

  @Test
  void whatIsFilledAsTheConnectionDiesIsKeptAndThePersonIsTold() {
    stageHtml(AMOUNT);
    TestPerson person = onPhone();
    Network network = new Network(person.page());
    person.open(ask()).button("Take over").click();
    withFields(person).button("Form").click();
    person.field("PIN").fill("4821");

    network.losesInput = true;
    person.button("Fill").click();
    network.cut();
    person.sees("Nothing that you do reaches the page").sees("left to reconnect");
    person.button("Fill").click();
    assertThat(person.field("PIN")).hasValue("4821");
    network.losesInput = false;
    network.cut();
    person.sees("may not have arrived").button("Fill").click();
    person.pressEnter();
    // The network passes messages on only while the person's Playwright is being called.
    person.page().waitForCondition(() -> !received.isEmpty());

    assertThat(received).containsExactly("amount=400&pin=4821");
  }

  @Test
  void whatIsTypedInAPromptOutlastsALostConnection() {
    stageHtml(
        """
        <form method=post action=/sent onsubmit="who.value = prompt('Who?')">
        <input type=hidden name=who><input class=row aria-label=Note></form>""");
    page.getByLabel("Note").focus();
    TestPerson person = onPhone();
    Network network = new Network(person.page());
    person.open(ask()).button("Take over").click();
    withFields(person).pressEnter().page().getByLabel("Your answer").fill("Ann");

    network.losesInput = true;
    network.cut();
    person.sees("Nothing that you do reaches the page");
    network.losesInput = false;
    network.cut();
    assertThat(person.page().locator("#offline")).isHidden();
    person.button("OK").tap();
    person.page().waitForCondition(() -> !received.isEmpty());

    assertThat(received).containsExactly("who=Ann");
  }

  @Test
  void whatIsTypedWhileAFillIsOnItsWayIsKept() {
    stageHtml(AMOUNT);
    TestPerson person = onPhone();
    Network network = new Network(person.page());
    person.open(ask()).button("Take over").click();
    withFields(person);

    network.delayed = new ArrayList<>();
    person.fill(Map.of("PIN", "4821")).button("Form").click();
    person.field("Amount").fill("40");
    person
        .page()
        .waitForCondition(
            () -> network.delayed.stream().anyMatch(reply -> reply.contains("Receipt")));
    network.catchUp();

    // The receipt empties the secret field that it is for.
    assertThat(person.field("PIN")).hasValue("");
    assertThat(person.field("Amount")).hasValue("40");
  }

  @Test
  void aLostReplyToHandBackNeverAsksForTheStepAgain() {
    stageHtml(AMOUNT);
    TestPerson person = atDesktop();
    Network network = new Network(person.page());
    person.open(ask()).button("Take over").click();
    person.sees("You are in control");

    network.losesReplies = true;
    person.button("Hand back").click();
    person.page().waitForCondition(() -> handoff.status() == HandoffStatus.DONE);
    network.losesReplies = false;

    assertThat(person.page().locator("#door-text")).containsText("Do not repeat the step");
  }

  @Test
  void aUsedLinkSaysWhatBecameOfIt() {
    stageHtml(AMOUNT);
    TestPerson person = atDesktop().open(ask()).takeOver();
    handBack(person);

    person.page().reload();

    assertThat(person.page().locator("#door-title")).hasText("Handed back");
  }

  @Test
  void aDamagedLinkSaysSoAndAnotherNameForTheMachineWorks() {
    stageHtml(AMOUNT);
    String link = ask();
    TestPerson person = atDesktop();

    person.open(link.substring(0, link.length() - 9)).sees("This link is not whole");
    person.open(link.replace("/takeover", "/takeove")).sees("part of it was cut off or changed");
    person.open(link.replace("127.0.0.1", "localhost") + ").").sees("Waiting for you");
  }

  @Test
  void noLineOfABriefIsHiddenWithoutACueAndLandscapeShowsThePage() {
    stageHtml(AMOUNT);
    TestPerson person =
        onPhone().open(ask("Pay the invoice.\n".repeat(11) + "At most $40.")).takeOver();
    Page own = person.page();
    String clipped = "brief => brief.scrollHeight > brief.clientHeight";

    person.button("There is more. Show all").tap();
    person.sees("Show less");
    assertThat(own.locator("#brief").evaluate(clipped)).isEqualTo(false);
    person.button("Show less").tap();
    own.setViewportSize(667, 375);

    LocatorAssertions.IsInViewportOptions whole =
        new LocatorAssertions.IsInViewportOptions().setRatio(0.99);
    for (String name : List.of("There is more. Show all", "Hand back", "Form", "Zoom out")) {
      assertThat(person.button(name)).isInViewport(whole);
    }
    assertThat(person.picture().boundingBox().height).isGreaterThan(300);
  }
}
