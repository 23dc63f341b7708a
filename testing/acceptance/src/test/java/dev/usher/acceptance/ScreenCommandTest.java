package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.usher.testing.LinkSocket;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("services")
class ScreenCommandTest {
  @Test
  void aPersonTakesOverByALinkAndOnlyTheHostEndsThat(@TempDir Path folder) {
    UsherCli usher = UsherCli.in(folder);
    assertThat(usher.run("screen", "link").err()).startsWith("desktop_unavailable:");
    try (UsherCli.Running racer = start(usher)) {
      Map<String, String> started = start(usher).finish().ok().fields();
      assertThat(racer.finish().ok().fields()).isEqualTo(started).containsEntry("STATE", "agent");

      String link = usher.run("screen", "link").ok().out().strip();
      assertThat(link).startsWith(started.get("VIEWER"));
      try (LinkSocket person = LinkSocket.open(link).takeOver()) {
        assertThat(usher.run("screen", "status").ok().fields()).containsEntry("STATE", "human");
        assertThat(usher.run("screen", "stop").err()).startsWith("human_has_control:");

        assertThat(usher.run("screen", "release").ok().fields()).containsEntry("STATE", "agent");
        person.await("Standing", standing -> standing.path("control").asText().equals("agent"));

        person.takeOver();
        assertThat(usher.run("screen", "stop", "--force").ok().fields())
            .containsEntry("STATE", "stopped");
      }
      start(usher).finish().ok();
      try (LinkSocket watcher = LinkSocket.open(usher.run("screen", "link").ok().out().strip())) {
        watcher.await("Desktop");
        usher.run("screen", "stop").ok();
        assertThat(watcher.await("Refused").path("reason").asText()).isEqualTo("closed");
      }
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> ProcessHandle.allProcesses().noneMatch(each -> worksIn(each, folder)));
    } finally {
      usher.run("screen", "stop", "--force");
    }
  }

  private static UsherCli.Running start(UsherCli usher) {
    return usher.start("screen", "start", "--port", "0");
  }

  private static boolean worksIn(ProcessHandle process, Path folder) {
    try {
      return Path.of("/proc/" + process.pid(), "cwd").toRealPath().startsWith(folder);
    } catch (IOException gone) {
      return false;
    }
  }
}
