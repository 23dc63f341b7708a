package dev.usher.acceptance.share;

import static dev.usher.acceptance.share.PersonsChrome.photograph;
import static dev.usher.acceptance.share.PersonsChrome.press;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.share.LoginRequest;
import dev.usher.share.Pairing;
import dev.usher.share.PairingOffer;
import dev.usher.share.ShareClient;
import dev.usher.state.StateFile;
import dev.usher.testing.RealApp;
import dev.usher.testing.Screens;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the extension tells a person, and what it does when they slip. */
class ExtensionPagesTest extends SharingRig {
  @Test
  void revokingIsConfirmedTakesOneAgentAndKeepsWhatWasShared() {
    pair(agent, "Intern");
    pair(ShareClient.builder().store(store).tenant("other").build(), "Keeper");
    agent.request(ask("Read the orders", site.url()).build());
    shareSite("Read the orders").close();
    Page page = person.agents();
    // The question names the shares that this page has heard of when it opens.
    PlaywrightAssertions.assertThat(page.locator("#shares li")).hasCount(1);

    person.agent("Intern").getByText("Revoke").dblclick();

    Locator question = page.locator("dialog");
    assertThat(question.innerText()).contains("Revoke Intern?", "does not end", site.url());
    Screens.photograph(page, "extension-revoke");
    press(page, "Keep agent");
    assertThat(page.locator("#agents > li").count()).isEqualTo(2);

    person.revoke("Intern");

    page.reload();
    PlaywrightAssertions.assertThat(page.locator("#agents .name")).hasText("Keeper");
    assertThat(page.locator("#shares li").innerText())
        .contains(site.url(), "Intern (no longer paired)", "1 cookie");
    Screens.photograph(page, "extension-shared-logins");
    press(page, "Remove from list");
    PlaywrightAssertions.assertThat(page.locator("#shares")).isHidden();
  }

  @Test
  void pairingAgainAfterARevokeReplacesTheDeadDefault() {
    pair(agent, "Bot");
    person.revoke("Bot");
    await().atMost(PATIENCE).pollInSameThread().until(person::hasToldItsRelays);

    try (PairingOffer offer = agent.pair(relay.url(), "Bot")) {
      person.enterCode(relay.url().getAuthority(), offer.code().reveal());
      offer.awaitFingerprint(PATIENCE);
      press(person.agents(), "They match");
      assertThat(offer.awaitConfirmation(PATIENCE).isDefault()).isTrue();
    }

    assertThat(agent.pairings()).extracting(Pairing::label).containsExactly("browser");
    agent.request(ask("Second chance", site.url()).build());
    assertShows(person.request("Second chance"), "Share a login with this agent?");
  }

  @Test
  void doneBeforeLoggingInSendsNothingAndATokenIsNotSaidToEndWithLogout() {
    RealApp verdaccio = RealApp.shared(RealApp.Kind.VERDACCIO);
    pair(agent, "Bot");
    LoginRequest asked = agent.request(ask("Publish", verdaccio.url()).build());
    Page request = person.request("Publish");
    assertThat(request.innerText("main"))
        .contains("other apps on 127.0.0.1", "logging out does not end it on every site");
    Screens.photograph(request, "extension-ask");
    person.allowAccess("127.0.0.1");
    Page login = person.start(request);
    login.getByTestId("header--button-login").waitFor();

    press(request, "Done");

    assertShows(request, "nothing was sent");
    photograph(request, "too-early");
    agent.refresh();
    assertThat(asked.status()).isEqualTo(LoginRequest.Status.WAITING);
    login.getByTestId("header--button-login").click();
    login.fill("input[name=username]", "alice");
    login.fill("input[name=password]", RealApp.PASSWORD);
    login.press("input[name=password]", "Enter");
    login.getByTestId("logInDialogIcon").waitFor();
    press(request, "Done");
    assertShows(request, "Sent, not yet checked");
    assertShows(request, "many that use tokens do not");
    Screens.photograph(request, "extension-sent");

    Path file = folder.resolve("login.json");
    asked.await().write(file);
    assertThat(StateFile.read(file).leftOut()).isEmpty();
  }

  @Test
  void aPageThatOnlyLooksLoggedOutCanBeSharedAnyway() {
    site.page("/account", "<script>localStorage.token = 1</script>New <input type=password>");
    pair(agent, "Bot");
    LoginRequest asked = agent.request(ask("Settings", site.url()).build());
    Page request = person.request("Settings");
    person.allowAccess("127.0.0.1");
    person.start(request).navigate(site.url("/account"));

    press(request, "Done");
    press(request, "Share anyway");

    assertThat(asked.await().state().origins()).hasSize(1);
  }

  @Test
  void askingAgainShowsTheNewLabelInTheSameWindow() {
    String pairing = pair(agent, "Bot");
    agent.request(ask("Read the orders", site.url()).build());
    Page window = person.request("Read the orders");

    agent.request(ask("Refund order 7", site.url()).build());

    assertShows(window, "Refund order 7");
    assertThat(person.requestWindows(pairing)).isOne();
  }

  @Test
  void renamingCanBeCancelledAndTheManifestDrawsNoWarning() {
    pair(agent, "Bot");
    person.agent("Bot").getByText("Rename").click();
    person.agent("Bot").getByLabel("Name").fill("Oops");

    press(person.agents(), "Cancel");

    assertThat(person.agent("Bot").locator(".name").innerText()).isEqualTo("Bot");
    assertThat(person.agent("Bot").getByLabel("Name").isVisible()).isFalse();
    assertThat(person.manifestWarnings()).isEqualTo(List.of());
  }
}
