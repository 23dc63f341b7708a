package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.UsherCli;
import dev.usher.testing.UsherCli.Result;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class DemoCommandTest {
  @TempDir Path folder;

  @Test
  void tellsTheStoryAndLeavesATraceThatShowTraceOpens() {
    UsherCli usher = UsherCli.in(folder);

    Result demo = usher.run("demo").ok();

    assertThat(demo.fields()).containsEntry("ISOLATED", "true").containsEntry("CACHED", "true");
    assertThat(demo.err())
        .contains(
            "greets Alice, the other Bob",
            "holds 2, and Bob's 0",
            "seen 2 logins, and has now seen 2")
        .doesNotContain("Take over");
    assertThat(folder.resolve("usher-demo/alice.png")).isNotEmptyFile();
    assertThat(folder.resolve("usher-demo/bob.png")).isNotEmptyFile();
    assertThat(usher.home()).doesNotExist();

    try (UsherCli.Running viewer =
            usher.env("BROWSER", "true").start("show-trace", demo.fields().get("TRACE"));
        SessionManager sessions = SessionManager.builder().build();
        Session reader = sessions.open(URI.create(viewer.awaitOut("^URL=(.+)\\n")))) {
      reader.page().getByText("Double click").first().waitFor();

      List<ProcessHandle> children = viewer.process().children().toList();
      assertThat(children).isNotEmpty();
      viewer.process().destroy();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
    }
  }

  @Test
  void inATerminalItEndsByOfferingATakeover() throws IOException {
    ProcessBuilder demo = UsherCli.in(folder).command("demo");
    try (UsherCli.Running running = new UsherCli.Running(inATerminal(demo))) {
      running.awaitOut("Take over\\? \\[Y/n]");
      running.process().getOutputStream().write('\n');
      running.process().getOutputStream().flush();

      try (LinkSocket person = LinkSocket.open(running.awaitOut("(http://\\S+#\\S+)\\s"))) {
        person
            .takeOver()
            .fill("Name on the card", "A Liddell")
            .fill("Card number (make one up)", "4242");
        person.pressEnter().await("Tabs", tabs -> tabs.toString().contains("Paid"));
        person.handBack();
      }

      assertThat(running.finish().ok().out())
          .containsSubsequence("gets human_has_control", "ended: done", "The order says: Paid");
    }
  }

  @Test
  void serveLeavesTheShopUpForOtherCommandsButKeepsAStrangersFile() throws IOException {
    UsherCli usher = UsherCli.in(folder);
    try (UsherCli.Running shop = usher.start("demo", "--serve")) {
      String adapter = shop.awaitOut("^ADAPTER=(.+)\\n");

      usher.run("token", "staging", "--adapter", adapter).ok();
    }
    Files.writeString(folder.resolve("usher.yaml"), "mine");

    assertThat(usher.run("demo", "--serve", "--out", ".").status()).isEqualTo(64);
    assertThat(folder.resolve("usher.yaml")).hasContent("mine");
  }

  /** Through script(1), whose arguments differ between Linux and macOS. */
  private static ProcessBuilder inATerminal(ProcessBuilder command) {
    String line =
        command.command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
    return OS.MAC.isCurrentOs()
        ? command.command("script", "-q", "/dev/null", "sh", "-c", line)
        : command.command("script", "-qec", line, "/dev/null");
  }
}
