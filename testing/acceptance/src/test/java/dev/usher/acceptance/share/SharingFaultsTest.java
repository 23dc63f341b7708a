package dev.usher.acceptance.share;

import static dev.usher.acceptance.share.PersonsChrome.press;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.ErrorCode;
import dev.usher.share.LoginRequest;
import dev.usher.share.PairingOffer;
import dev.usher.share.ShareClient;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.channel.OwnKeys;
import dev.usher.share.internal.channel.PublicKeys;
import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Sharing when the person says no, a part of it dies, or the relay is hostile. */
class SharingFaultsTest extends SharingRig {
  @Test
  void unpairedDeclinedAndTimedOutHaveTheirExitStatuses() {
    assertThat(usher.run(request("Too early")).status()).isEqualTo(4);
    person.enterCode(relay.url().toString(), "0000-0000");
    assertShows(person.agents(), "That code is wrong");
    pair(agent, "Bot");

    try (UsherCli.Running asking = usher.start(request("<b>Unwelcome</b>"))) {
      press(person.request("<b>Unwelcome</b>"), "Decline");
      UsherCli.Result declined = asking.finish();
      assertThat(declined.status()).isEqualTo(2);
      assertThat(declined.err()).contains("declined: The person declined");
    }

    UsherCli.Result late = usher.run("share", "request", "--origins", site.url(), "--timeout=1s");
    assertThat(late.status()).isEqualTo(3);
    assertShows(person.agents(), "Timed out");
    assertThat(usher.run("share", "status").ok().out())
        .contains("REACHABLE=true", "STATUS=declined", "STATUS=timed_out");
  }

  @Test
  void killedRequestResumesAndTheRelayKeepsNoPlaintext() throws IOException {
    String pairing = pair(agent, "Night-shift bot");
    String label = "Reconcile the March invoices";
    try (UsherCli.Running killed = usher.start(request(label))) {
      person.request(label);
      killed.process().destroyForcibly();
      killed.finish();
    }
    assertShows(shareSite(label), "Waiting for the agent to try it");

    List<String> carried = relay.carried(pairing, Side.AGENT);
    assertThat(relay.everythingItKept())
        .contains(carried.get(carried.size() - 1).substring(0, 60))
        .doesNotContain(SESSION_VALUE, label, "Night-shift", site.url(), "PersonsOwn");

    UsherCli.Result resumed = usher.run(request(label)).ok();
    assertThat(resumed.err()).contains("Resumed").doesNotContain(SESSION_VALUE);
    assertThat(folder.resolve(resumed.fields().get("OUT"))).content().contains(SESSION_VALUE);
    assertThat(person.requestWindows(pairing)).isOne();
  }

  @Test
  void nothingIsLostWhenBrowserAndRelayRestart() {
    pair(agent, "Bot");
    person.quit();
    LoginRequest asked = agent.request(ask("While you were out", site.url()).build());
    relay.kill();
    person.open();
    relay.start();
    person.request("While you were out");

    relay.kill();
    assertShows(shareSite("While you were out"), "Usher keeps trying");
    person.quit();
    relay.start();
    person.open();

    assertThat(asked.await().state().cookies().get(0).value().reveal()).isEqualTo(SESSION_VALUE);
  }

  @Test
  void siteCanReachNeitherThePanelNorTheExtension() {
    pair(agent, "Bot");
    agent.request(ask("Mine to press", site.url()).build());
    Page panel = person.request("Mine to press");
    person.allowAccess("127.0.0.1");
    Page login = person.start(panel);
    login.waitForLoadState();

    Object reached =
        login.evaluate(
            "async (url) => [!!opener, !!chrome.runtime, await fetch(url).then(() => true, () => false)]",
            panel.url());

    assertThat(reached).isEqualTo(List.of(false, false, false));
  }

  @Test
  void requestReachesAnExtensionThatChromePutToSleep() {
    pair(agent, "Bot");
    person.letTheExtensionSleep();
    agent.request(ask("Wake up", site.url()).build());
    assertShows(person.request("Wake up"), "Share a login with this agent?");
  }

  @Test
  void revokingOneAgentFromEitherSideLeavesTheOther() {
    ShareClient other = ShareClient.builder().store(store).tenant("other").build();
    pair(other, "Intern");
    pair(agent, "Keeper");
    person.agent("Keeper").getByText("Rename").click();
    person.agent("Keeper").getByLabel("Name").fill("Trusted");
    LoginRequest doomed = other.request(ask("Doomed", site.url()).build());
    Page window = person.request("Doomed");
    // The page has been drawn again, and the name that is being typed must still have the focus.
    assertShows(person.agents(), "Waiting for you");
    person.agents().keyboard().press("Enter");

    person.revoke("Intern");

    assertFails(ErrorCode.UNPAIRED, doomed::await);
    assertShows(window, "no longer open");
    LoginRequest kept = agent.request(ask("Kept", site.url()).build());
    assertShows(shareSite("Kept"), "Trusted");
    assertThat(kept.await().state().cookies()).hasSize(1);

    usher.run("share", "use", "browser").ok();
    assertThat(usher.run("share", "agents").ok().fields())
        .containsEntry("NAME", "Keeper")
        .containsEntry("DEFAULT", "true");
    usher.run("share", "revoke").ok();
    assertShows(person.agents(), "“Trusted” ended its pairing.");
    PlaywrightAssertions.assertThat(person.agents().locator("#agents > li")).hasCount(0);
  }

  @Test
  void relayThatSwapsTheAgentsKeyIsCaughtByTheCommitment() throws BadMessage {
    try (PairingOffer offer = agent.pair(relay.url(), "Bot")) {
      standBetween(offer, OwnKeys.generate());
      assertFails(ErrorCode.DECLINED, () -> offer.awaitConfirmation(PATIENCE));
    }
    assertShows(person.agents(), "changed the agent's keys");
    assertThat(agent.isPaired()).isFalse();
  }

  @Test
  void relayThatSwapsTheCommitmentTooIsCaughtByTheFingerprint() throws BadMessage {
    OwnKeys relays = OwnKeys.generate();
    try (PairingOffer offer = agent.pair(relay.url(), "Bot")) {
      relay.sql(
          "UPDATE usher_relay_pairing SET commitment = ? WHERE id = ?",
          relays.publicKeys().commitment(),
          relay.newestPairing());
      standBetween(offer, relays);

      assertThat(offer.awaitFingerprint(PATIENCE)).isNotEqualTo(person.fingerprint());
      press(person.agents(), "They differ");
      assertFails(ErrorCode.DECLINED, () -> offer.awaitConfirmation(PATIENCE));
    }
    assertThat(agent.isPaired()).isFalse();
  }

  @Test
  void relayThatReplaysEverythingChangesNothing() {
    String pairing = pair(agent, "Bot");
    LoginRequest first = agent.request(ask("First", site.url()).build());
    Page window = shareSite("First");
    first.await().reportFailed("Not yet");
    first.report(true, "Now it does");
    assertShows(window, "Now it does");

    // All but the last to the browser: a replay of the earlier report would show.
    List<String> toBrowser = relay.carried(pairing, Side.BROWSER);
    toBrowser.subList(0, toBrowser.size() - 1).forEach(b -> relay.slipIn(pairing, Side.BROWSER, b));
    relay.carried(pairing, Side.AGENT).forEach(body -> relay.slipIn(pairing, Side.AGENT, body));
    LoginRequest second = agent.request(ask("Second", site.url()).build());
    person.request("Second");
    await().atMost(PATIENCE).until(() -> relay.waiting(pairing).isEmpty());

    assertThat(second.status()).isEqualTo(LoginRequest.Status.WAITING);
    assertThat(person.requestWindows(pairing)).isEqualTo(2);
    window.reload();
    assertShows(window, "Now it does");
  }

  /** The relay gives each side its own keys in place of the other's. */
  private static void standBetween(PairingOffer offer, OwnKeys relays) throws BadMessage {
    String pairing = relay.newestPairing();
    person.enterCode(offer.relay().toString(), offer.code().reveal());
    await().atMost(PATIENCE).until(() -> !relay.carried(pairing, Side.AGENT).isEmpty());
    PublicKeys browser = PublicKeys.fromHello(relay.carried(pairing, Side.AGENT).get(0));
    Channel posing = new Channel(pairing, Side.AGENT, relays, browser);
    var introduction = WireFormat.object().put("type", "introduce").put("name", "Bot");
    relay.slipIn(pairing, Side.AGENT, relays.publicKeys().hello());
    relay.slipIn(pairing, Side.BROWSER, relays.publicKeys().hello());
    relay.slipIn(pairing, Side.BROWSER, posing.seal(introduction, Instant.now()).body());
  }

  private String[] request(String label) {
    return new String[] {"share", "request", "--origins", site.url(), "--label", label};
  }
}
