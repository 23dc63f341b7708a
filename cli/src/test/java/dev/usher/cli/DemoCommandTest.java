package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.testing.UsherCli;
import dev.usher.testing.UsherCli.Result;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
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
        .contains("greets Alice, the other Bob", "holds 2, and Bob's 0", "seen 2 logins, and has now seen 2")
        .doesNotContain("Take over");
    assertThat(folder.resolve("usher-demo/alice.png")).isNotEmptyFile();
    assertThat(folder.resolve("usher-demo/bob.png")).isNotEmptyFile();
    assertThat(usher.home()).doesNotExist();

    try (UsherCli.Running viewer = usher.env("BROWSER", "true").start("show-trace", demo.fields().get("TRACE"));
        SessionManager sessions = SessionManager.builder().build();
        Session reader = sessions.open(URI.create(viewer.awaitOut("^URL=(.+)\\n")))) {
      reader.page().getByText("Double click").first().waitFor();

      List<ProcessHandle> children = viewer.process().children().toList();
      assertThat(children).isNotEmpty();
      viewer.process().destroy();
      await().atMost(Duration.ofMinutes(1)).until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
    }
  }
}
