package dev.usher.acceptance.takeover;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.ColorScheme;
import dev.usher.adapters.Adapters;
import dev.usher.examples.demo.DemoSite;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.WatchLink;
import dev.usher.secret.Secret;
import dev.usher.session.SessionManager;
import dev.usher.testing.Checkout;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.Ports;
import dev.usher.testing.TestPerson;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The link, and the page that it opens. */
class TakeoverPageTest extends TakeoverFixture {
  @Test
  void briefStaysTextAndAPreviewDoesNotUseTheLinkUp() {
    stage("controls.html");
    String brief = "<img src=x onerror=alert(1)> **Pay**\n[here](https://other.example)";
    String link = ask(brief);
    try (TestPerson preview = people.atDesktop()) {
      preview.open(link).sees("Waiting for you");
    }

    TestPerson person = onPhone().open(link).sees("http://localhost:" + site.port());

    assertThat(person.page().textContent("#brief")).isEqualTo(brief);
    assertThat(person.page().locator("#brief *")).hasCount(0);
    person.decline();
    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.DECLINED);
    person.page().reload();
    person.sees("Declined");
  }

  @Test
  void passcodeAndPathPrefixWorkByKeyboardAlone() throws IOException {
    stage("controls.html");
    Gateway prefixed =
        own(Gateway.builder().publicUrl("http://127.0.0.1:" + Ports.reserve() + "/a/b").start());
    HandoffClient guarded =
        own(HandoffClient.builder(prefixed).store(store).passcode(Secret.of("7391")).build());
    handoff = guarded.takeover(session, "Pay");
    TestPerson person = atDesktop().open(link(handoff)).sees("Enter your passcode");
    Page own = person.page();

    own.keyboard().type("0000\n");
    person.sees("That passcode is wrong");
    own.keyboard().type("7391\n");
    person.button("Take over").press("Enter");
    // Keys are dropped until the view knows which page they are for.
    person.sees("You are in control").sees("http://localhost:" + site.port());
    own.keyboard().press("Tab");
    own.keyboard().type("by keys");
    own.keyboard().press("Shift+Escape");
    own.keyboard().press("Enter");

    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.DONE);
    assertThat(page.inputValue("#text")).isEqualTo("by keys");
  }

  @Test
  void watchLinkThatEndsUnderItsViewerSaysSo() {
    stage("controls.html");
    WatchLink watch = handoffs.watch(session);
    TestPerson watcher = onPhone().open(watch.link().reveal()).sees("Live");

    watch.close();

    watcher.sees("This link does not work");
    assertThat(watcher.picture()).isHidden();
  }

  @Test
  void secondViewerEvictsTheFirstWhoIsTold() {
    stage("controls.html");
    String link = ask();
    TestPerson first = pressRow(atDesktop().open(link).takeOver(), 0);
    LinkSocket bystander = own(LinkSocket.open(link));
    bystander.await("Standing");

    TestPerson second = onPhone().open(link);
    second.button("Take over").click();
    // The notice shows for a few seconds only, so it is looked for first.
    first.sees("Someone else has taken over").sees("The picture is hidden");
    second.sees("You are in control");
    bystander.type("not the holder").send(Map.of("type", "handBack")).send("end");
    bystander.awaitClose();

    assertThat(handoff.status()).isEqualTo(HandoffStatus.HUMAN);
    assertThat(bystander.received("Picture")).isEmpty();
    handBack(second);
    assertThat(page.inputValue("#text")).isEmpty();
  }

  @Test
  void watcherSeesTheAgentWorkAndMayTakeOverOnlyIfAllowed() {
    stage("controls.html");
    TestPerson watcher = atDesktop().open(handoffs.watch(session).link().reveal());
    watcher.sees("The agent is in control").sees("Live");
    assertThat(watcher.button("Take over")).isHidden();
    page.fill("#text", "unfenced");

    watcher.open(handoffs.watchAllowingTakeover(session).link().reveal()).takeOver();

    assertFenced(page::content);
    watcher.button("Hand back").click();
    watcher.sees("The agent is in control");
    assertThat(page.inputValue("#text")).isEqualTo("unfenced");
  }

  @Test
  void anotherTenantCanNeitherUseALinkNorClaimItsOutcome() {
    stage("controls.html");
    Gateway theirGateway = own(Gateway.builder().start());
    HandoffClient theirs =
        own(HandoffClient.builder(theirGateway).store(store).tenant("other").build());
    HandoffClient brief =
        own(HandoffClient.builder(gateway).store(store).linkLifetime(Duration.ofMillis(1)).build());
    Handoff expired = brief.takeover(session, "Too late");
    expired.await();
    String link = ask();

    List<JsonNode> answers =
        List.of(
                link.replace(gateway.publicUrl().toString(), theirGateway.publicUrl().toString()),
                link(expired),
                gateway.publicUrl() + "takeover#" + "0".repeat(64))
            .stream()
            .map(each -> own(LinkSocket.open(each)).await("Refused"))
            .toList();
    own(LinkSocket.open(link)).takeOver().handBack();

    assertThat(answers.stream().distinct())
        .singleElement()
        .hasToString("{\"type\":\"Refused\",\"reason\":\"unknown\"}");
    assertThatThrownBy(() -> theirs.handoff(handoff.id()).claim())
        .extracting("code")
        .hasToString("not_found");
    assertThat(handoffs.handoff(handoff.id()).claim()).isPresent();
  }

  /** Also leaves pictures of the page in {@code target/screenshots}, to be looked at. */
  @Test
  void briefSiteAndButtonsFitBothScreensInBothThemes(@TempDir Path folder) throws IOException {
    DemoSite shop = own(DemoSite.start());
    FrontendAdapter adapter = Adapters.load(shop.writeAdapter(folder));
    TokenManager tokens = own(TokenManager.builder().adapter(adapter).store(store).build());
    SessionManager loggedIn = own(SessionManager.builder().tokens(tokens).build());
    session = own(loggedIn.open(adapter.env("staging").user("alice"), "/pay"));

    for (TestPerson person : List.of(atDesktop(), onPhone())) {
      person.open(ask("Please pay for the teapot, at most $40. It needs your card."));
      photograph(person.sees("Live"), "arrived", "#take-over");
      photograph(person.takeOver().sees("Live"), "holding", "#hand-back");
      person.button("Form").click();
      person.page().locator("#fields input").first().waitFor();
      photograph(person, "form", "#sheet .primary");
      handBack(person);
    }
  }

  private static void photograph(TestPerson person, String name, String button) {
    Page own = person.page();
    for (ColorScheme scheme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
      own.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
      String file = "%s-%d-%s.png".formatted(name, own.viewportSize().width, scheme);
      Path path =
          Checkout.path("testing/acceptance/target/screenshots/" + file.toLowerCase(Locale.ROOT));
      own.screenshot(new Page.ScreenshotOptions().setPath(path));
    }
    for (String part : List.of("#control", "#time-left", "#brief", "#origin", "#health", button)) {
      assertThat(own.locator(part))
          .isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(0.99));
    }
  }
}
