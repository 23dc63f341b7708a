package dev.usher.acceptance.share;

import static dev.usher.acceptance.share.PersonsChrome.press;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.net.Origin;
import dev.usher.share.LoginAsk;
import dev.usher.share.PairingOffer;
import dev.usher.share.ShareClient;
import dev.usher.store.Store;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import dev.usher.token.FrontendAdapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** The real extension and a real relay, with a new agent for each test. */
@Tag("services")
abstract class SharingRig {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final String SESSION_VALUE = "session-value-4f1c9a77";
  static PersonsChrome person;
  static ServedRelay relay;

  @TempDir Path folder;
  final TestSite site = new TestSite();

  /** The command line and {@link #agent} are the same agent. */
  UsherCli usher;

  Store store;
  ShareClient agent;

  @BeforeAll
  static void startRelayAndChrome(@TempDir Path shared) throws IOException {
    relay = new ServedRelay(shared);
    person = new PersonsChrome(shared.resolve("profile"));
  }

  @AfterAll
  static void stopRelayAndChrome() {
    relay.close();
    person.close();
  }

  @BeforeEach
  void makeAgent() {
    usher = UsherCli.in(folder);
    store = Store.inFolder(usher.home());
    agent = ShareClient.builder().store(store).build();
    site.on(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Set-Cookie", "sid=" + SESSION_VALUE + "; HttpOnly");
          TestSite.reply(exchange, 200, "text/html", "<h1>Logged in</h1>");
        });
  }

  @AfterEach
  void tidy() {
    site.close();
    store.close();
    person.tidy();
  }

  static String pair(ShareClient client, String name) {
    try (PairingOffer offer = client.pair(relay.url(), name)) {
      person.enterCode(offer.relay().toString(), offer.code().reveal());
      assertThat(offer.awaitFingerprint(PATIENCE)).isEqualTo(person.fingerprint());
      press(person.agents(), "They match");
      return offer.awaitConfirmation(PATIENCE).id();
    }
  }

  static LoginAsk.Builder ask(String label, String... origins) {
    return LoginAsk.forOrigins(Stream.of(origins).map(Origin::of).toList()).label(label);
  }

  /** The person opens the test's site, which logs them in, and presses Done. */
  static Page shareSite(String label) {
    Page request = person.request(label);
    person.allowAccess("127.0.0.1");
    person.start(request).getByText("Logged in").waitFor();
    press(request, "Done");
    assertShows(request, "To end the agent's access");
    return request;
  }

  FrontendAdapter adapterThatNeedsAPerson(String app, String loggedIn, String loggedOut)
      throws IOException {
    String yaml =
        """
        version: 1
        name: app
        envs: { local: { app: "%s" } }
        login: human
        loggedIn: "%s"
        loggedOut: "%s"
        """
            .formatted(app, loggedIn, loggedOut);
    return Adapters.load(Files.writeString(folder.resolve("app.yaml"), yaml));
  }

  static <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  static void assertShows(Page page, String text) {
    PlaywrightAssertions.assertThat(page.getByText(text).first()).isVisible();
  }

  static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
