package dev.usher.cli.internal.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallCommandTest {
  @TempDir Path folder;
  private Path tree;
  private UsherCli usher;

  @BeforeEach
  void checkOut() throws IOException {
    tree = Files.createDirectories(folder.resolve("tree/.git")).getParent();
    usher = UsherCli.in(folder).from(tree);
  }

  @AfterEach
  void stop() {
    usher.run("call", "--stop").ok();
  }

  @Test
  void aSessionOutlivesTheCommandAndBelongsToItsWorkingTree() throws IOException {
    // A linked working tree has a file of that name, and may lie inside the main one.
    Path linked = Files.createDirectories(tree.resolve("linked"));
    Files.writeString(linked.resolve(".git"), "gitdir: elsewhere");
    UsherCli below = usher.from(Files.createDirectories(tree.resolve("src")));
    try (TestSite site = new TestSite().page("/", "<h1>Grüße</h1>")) {
      String opened =
          usher
              .run("call", "--allow-origin", site.url(), "session_open", "url=" + site.url())
              .ok()
              .out();
      String session = opened.replaceAll("(?s).*?\"session\":\"(.*?)\".*", "$1");

      assertThat(below.run("call", "browser_snapshot").ok().out()).contains("Grüße");
      Path image = Path.of(below.run("call", "browser_screenshot").ok().fields().get("IMAGE"));
      assertThat(Files.readAllBytes(image)).startsWith(0x89, 'P', 'N', 'G');
      assertThat(Files.getPosixFilePermissions(socket().getParent()))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      assertThat(usher.run("call", "--headed", "session_list").err())
          .startsWith("conflict: This working tree's sessions were opened with other options.");

      UsherCli other = usher.from(linked);
      try {
        UsherCli.Result refused = other.run("call", "browser_snapshot", "session=" + session);
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).startsWith("not_found: ");
      } finally {
        assertThat(other.run("call", "--stop").ok().out())
            .isEqualToIgnoringNewLines("STOPPED=true");
      }
    }
  }

  @Test
  void aVariableThatWasSetAfterAFailureIsUsedAndTheOptionsAreKept() throws IOException {
    try (TestSite site = new TestSite()) {
      site.on("/login", exchange -> TestSite.reply(exchange, 401, "text/plain", ""));
      Files.writeString(
          tree.resolve("shop.yaml"),
          """
          version: 1
          name: shop
          envs: { local: { app: "%s" } }
          users: { ann: { password: "env:CALL_PASSWORD" } }
          login:
            form:
              post: ${app}/login
              form: { password: "${password}" }
              then:
                - { when: { status: 401 }, fail: bad_credentials }
                - { when: { status: 200 }, done: true }
          """
              .formatted(site.url()));

      UsherCli.Result unset =
          usher.run("--adapter", "shop.yaml", "call", "session_open", "env=local");
      UsherCli.Result set =
          usher.env("CALL_PASSWORD", "wrong").run("call", "session_open", "env=local");

      assertThat(unset.err()).startsWith("credential_unavailable: ");
      assertThat(set.err()).startsWith("bad_credentials: ");
      assertThat(set.status()).isEqualTo(5);
    }
  }

  @Test
  void theBackgroundProcessEndsWhenIdle() throws IOException {
    assertThat(usher.run("call", "--idle", "2s").ok().out())
        .contains("browser_click session=string", "handoff_status id=string");

    Path socket = socket();
    await().atMost(Duration.ofMinutes(1)).until(() -> !Files.exists(socket));
  }

  private Path socket() throws IOException {
    try (Stream<Path> servers = Files.list(usher.home().resolve("calls"))) {
      return Path.of(Files.readString(servers.findFirst().orElseThrow().resolve("socket")));
    }
  }
}
