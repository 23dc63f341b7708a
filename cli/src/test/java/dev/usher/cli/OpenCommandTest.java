package dev.usher.cli;

import static dev.usher.testing.Archives.unzipped;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import dev.usher.testing.UsherCli.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class OpenCommandTest extends CliShopFixture {
  @Test
  void opensLoggedInAndSavesWhatItIsAskedFor() throws IOException {
    Result result =
        usher
            .run(
                "open staging /orders --text [data-testid=customer] --screenshot out/page.png"
                    .concat(" --trace out/trace.zip --export out/state.json")
                    .split(" "))
            .ok();

    assertThat(result.fields().keySet())
        .containsExactly(
            "SESSION", "URL", "ENV", "REALM", "APPORIGIN", "EXPIRES", "CACHED", "TEXT");
    assertThat(result.fields())
        .containsEntry("URL", shop.url() + "/orders")
        .containsEntry("TEXT", "Alice");
    assertThat(result.err()).isEmpty();
    assertThat(ImageIO.read(folder.resolve("out/page.png").toFile()).getWidth()).isEqualTo(1280);
    assertThat(unzipped(folder.resolve("out/trace.zip")))
        .contains(shop.url() + "/orders", "/api/me")
        .doesNotContainPattern(JWT);
    Path state = folder.resolve("out/state.json");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state)))
        .isEqualTo("rw-------");

    Files.delete(adapter);
    Result imported =
        usher.run("open", shop.url(), "--state", "out/state.json", "--text", "h1").ok();
    Result control = usher.run("open", shop.url(), "--text", "h1").ok();

    assertThat(imported.fields())
        .containsOnlyKeys("SESSION", "URL", "TEXT")
        .containsEntry("TEXT", "Orders");
    assertThat(control.fields()).containsEntry("TEXT", "Log in");
    assertThat(shop.logins()).isOne();
  }

  @Test
  void textThatNeverShowsTimesOutAndStillLeavesTheTrace() {
    // The same limit is on the page's loading, which must succeed.
    Result result =
        usher.run("open", shop.url(), "--text", "#absent", "--timeout", "20s", "--trace", "t.zip");

    assertThat(result.err()).startsWith("timed_out: ").contains("#absent").hasLineCount(1);
    assertThat(result.status()).isEqualTo(3);
    assertThat(folder.resolve("t.zip")).isNotEmptyFile();
  }

  @Test
  void aMalformedSelectorIsBadUsage() {
    Result result = usher.run("open", shop.url(), "--text", "h1[");

    assertThat(result.err()).startsWith("invalid_argument: --text cannot read h1[").hasLineCount(1);
    assertThat(result.status()).isEqualTo(64);
  }

  @Test
  void headedStaysUntilTheTabClosesAndExportsWhatWasDoneMeanwhile() throws IOException {
    AtomicBoolean finished = new AtomicBoolean();
    try (TestSite site =
            new TestSite()
                .on(
                    "/finished",
                    it -> TestSite.reply(it, finished.get() ? 200 : 404, "text/plain", ""))
                .page(
                    "/",
                    """
                    <script>
                      setInterval(async () => {
                        if ((await fetch("/finished")).ok) {
                          document.cookie = "made=by-hand";
                          window.close();
                        }
                      }, 100);
                    </script>""");
        UsherCli.Running open =
            Windowless.browser(usher, folder)
                .start("open", site.url(), "--headed", "--export", "s.json")) {
      open.awaitErr("Close the browser");
      assertThat(open.process().isAlive()).isTrue();

      finished.set(true);

      open.finish().ok();
      assertThat(folder.resolve("s.json")).content().contains("by-hand");
    }
  }

  @Test
  void headedLetsAPersonMakeALoginThatIsThenCached() throws IOException {
    // The page plays the person: it logs itself in, a moment after it has shown as logged out.
    String page =
        """
        <h1 id=out>Log in</h1>
        <script>
          const enter = () => (document.body.innerHTML = `<h1 id=in>${localStorage.made}</h1>`);
          if (localStorage.made) enter();
          else setTimeout(() => enter((localStorage.made = crypto.randomUUID())), 300);
        </script>""";
    try (TestSite site = new TestSite().page("/", page)) {
      Files.writeString(
          adapter,
          "{version: 1, name: site, envs: {local: {app: '%s'}}, login: human, loggedIn: '#in'}"
              .formatted(site.url()));
      assertThat(usher.run("token", "local").status()).isEqualTo(5);

      String made;
      try (UsherCli.Running open =
          Windowless.browser(usher, folder).start("open", "local", "--headed", "--text", "#in")) {
        made = open.awaitOut("^TEXT=(.+)\n");
      }

      assertThat(usher.run("open", "local", "--text", "#in").ok().fields())
          .containsEntry("TEXT", made)
          .containsEntry("CACHED", "true");
    }
  }
}
