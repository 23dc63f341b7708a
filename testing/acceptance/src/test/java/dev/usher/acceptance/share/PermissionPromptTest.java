package dev.usher.acceptance.share;

import static dev.usher.acceptance.share.PersonsChrome.press;
import static dev.usher.acceptance.share.SharingRig.PATIENCE;
import static dev.usher.acceptance.share.SharingRig.assertShows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.usher.desktop.Desktop;
import dev.usher.desktop.internal.host.Lifecycle;
import dev.usher.desktop.internal.host.Programs;
import dev.usher.gateway.Gateway;
import dev.usher.gateway.RelayOptions;
import dev.usher.share.LoginRequest;
import dev.usher.share.PairingOffer;
import dev.usher.share.ShareClient;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import dev.usher.testing.TestSite;
import java.awt.Color;
import java.awt.Point;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Chrome's own question about access to a site, pressed by xdotool in a headed browser. */
@Tag("services")
class PermissionPromptTest {
  private static final int DENY_TO_ALLOW = 78;

  @TempDir Path home;

  @Test
  void denyingSharesNothingAndAllowingLastsForOneRequest() throws IOException {
    try (Store store = Store.inFolder(home);
        Desktop screen = Desktop.builder("person").store(store).folder(home).build();
        TestSite site = new TestSite();
        Gateway relay =
            Gateway.builder().relay(RelayOptions.builder().store(store).build()).start();
        PersonsChrome person = new PersonsChrome(home.resolve("chrome"), start(screen, store))) {
      site.page("/", "<script>document.cookie = 'sid=1'</script><h1>Logged in</h1>");
      ShareClient agent = ShareClient.builder().store(store).build();
      try (PairingOffer offer = agent.pair(relay.publicUrl(), "Bot")) {
        person.enterCode(offer.relay().toString(), offer.code().reveal());
        offer.awaitFingerprint(PATIENCE);
        press(person.agents(), "They match");
        offer.awaitConfirmation(PATIENCE);
      }
      LoginRequest asked = agent.request(SharingRig.ask("Read", site.url()).build());
      Page request = person.request("Read");

      press(request, "Start");
      Point deny = awaitPrompt(screen);
      int rightEdge = (Integer) request.evaluate("screenX + outerWidth");
      // The prompt and the page under it are painted separately.
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> {
                Color beside = new Color(picture(screen).getRGB(rightEdge - 24, deny.y));
                assertThat(beside.getRed()).as("dimmed page").isLessThan(200);
              });
      answer(screen, deny);
      assertShows(request, "cannot share a login without access");
      assertThat(person.hostAccess()).isEqualTo(List.of());

      Page login =
          person.start(
              request,
              () -> {
                Point again = awaitPrompt(screen);
                answer(screen, new Point(again.x + DENY_TO_ALLOW, again.y));
              });
      login.getByText("Logged in").waitFor();
      assertThat(person.hostAccess()).isEqualTo(List.of("*://127.0.0.1/*"));
      press(request, "Done");

      assertThat(asked.await().state().cookies()).hasSize(1);
      await().atMost(PATIENCE).pollInSameThread().until(person::hostAccess, List.of()::equals);
    }
  }

  private static Point awaitPrompt(Desktop screen) {
    return await().atMost(PATIENCE).until(() -> denyButton(screen), Optional::isPresent).get();
  }

  /** Chrome ignores a click on a prompt that has only just appeared. */
  private static void answer(Desktop screen, Point button) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> {
              boolean gone = denyButton(screen).isEmpty();
              if (!gone) {
                screen.click(button.x, button.y);
              }
              return gone;
            });
  }

  /** The middle of Deny, which is the only strong blue in the top left of the screen. */
  private static Optional<Point> denyButton(Desktop screen) throws IOException {
    BufferedImage picture = picture(screen);
    int count = 0;
    Point sum = new Point();
    for (int y = 100; y < 400; y++) {
      for (int x = 100; x < 560; x++) {
        Color color = new Color(picture.getRGB(x, y));
        if (color.getBlue() > 180 && color.getRed() < 60) {
          count++;
          sum.translate(x, y);
        }
      }
    }
    return count < 1000 ? Optional.empty() : Optional.of(new Point(sum.x / count, sum.y / count));
  }

  private static BufferedImage picture(Desktop screen) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(screen.screenshot()));
  }

  private Map<String, String> start(Desktop screen, Store store) {
    screen.start();
    Path folder = Lifecycle.botFolder(home, Store.DEFAULT_TENANT, screen.id());
    return new Lifecycle(screen.id(), folder, Database.of(store), Programs.here())
        .running()
        .orElseThrow()
        .displayEnvironment();
  }
}
