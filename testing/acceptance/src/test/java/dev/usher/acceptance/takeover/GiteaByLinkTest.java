package dev.usher.acceptance.takeover;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.adapters.Adapters;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.Notifiers;
import dev.usher.secret.Secret;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A person who has only a link logs the agent in to real Gitea, with a password and TOTP. */
@Tag("services")
class GiteaByLinkTest extends TakeoverFixture {
  private final RealApp gitea = RealApp.shared(RealApp.Kind.GITEA);

  @Test
  void atADesktopByTypingIntoThePicture() {
    String user = gitea.unusedTotpUser();
    TestPerson person = atDesktop().open(linkFromWebhook()).sees(gitea.url()).takeOver();

    person.page().keyboard().type(user);
    person.page().keyboard().press("Tab");
    person.page().keyboard().type(RealApp.PASSWORD + "\n");
    awaitField(person, "Passcode");
    // The field is listed before the browser gives it the focus, and keys are lost until then.
    person.fill(Map.of("Passcode", code(user))).pressEnter();

    handBackOnceLoggedIn(person, user);
  }

  @Test
  void onAPhoneThroughTheSheet() {
    String user = gitea.unusedTotpUser();
    TestPerson person = onPhone().open(linkFromWebhook()).takeOver();

    person.fill(Map.of("Username", user, "Password", RealApp.PASSWORD)).pressEnter();
    awaitField(person, "Passcode");
    person.fill(Map.of("Passcode", code(user))).pressEnter();

    handBackOnceLoggedIn(person, user);
  }

  private String linkFromWebhook() {
    CompletableFuture<String> link = new CompletableFuture<>();
    TestSite chat = own(new TestSite());
    chat.on(
        "/hook",
        exchange -> {
          link.complete(new ObjectMapper().readTree(exchange.getRequestBody()).get("url").asText());
          TestSite.reply(exchange, 200, "text/plain", "ok");
        });
    HandoffClient notifying =
        own(
            HandoffClient.builder(gateway)
                .store(store)
                .notifier(Notifiers.webhook(URI.create(chat.url("/hook"))))
                .build());
    stageAt(gitea.url() + "/user/login?redirect_to=%2Fuser%2Fsettings");
    assertThat(page.locator("#user_name")).isFocused();
    handoff = notifying.takeover(session, "Log in to Gitea");
    assertThat(handoff.link()).isEmpty();
    return link.join();
  }

  private void handBackOnceLoggedIn(TestPerson person, String user) {
    awaitField(person, "Full Name");
    handBack(person);

    assertThat(handoff.status()).isEqualTo(HandoffStatus.DONE);
    assertThat(page.locator("#username")).hasValue(user);
  }

  private static void awaitField(TestPerson person, String label) {
    eventually().until(() -> person.field(label).count() > 0);
  }

  /** The person's authenticator app. */
  private String code(String user) {
    TokenManager tokens =
        own(
            TokenManager.builder()
                .adapter(
                    Adapters.loader().environment(gitea.environment()).load(gitea.adapterFile()))
                .store(store)
                .build());
    return Logins.of(tokens).totp(user, Secret.of(RealApp.TOTP_SEED)).reveal();
  }
}
