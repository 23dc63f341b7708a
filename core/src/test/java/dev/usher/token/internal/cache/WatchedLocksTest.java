package dev.usher.token.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import dev.usher.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedLocksTest {
  private static final Duration LONG = Duration.ofHours(1);

  @TempDir Path folder;

  /** Takes the lock, says so, and waits to be killed. */
  public static void main(String[] arguments) throws IOException {
    new WatchedLocks(Database.of(Store.inFolder(Path.of(arguments[0]))), Duration.ofMillis(250))
        .take("alice", LONG, "working");
    System.out.println("held");
    System.in.readAllBytes();
  }

  @Test
  void aWaiterNamesTheHolderAndGivesUpEarlyOnlyIfItHasStopped() throws Exception {
    Process holder = ChildJvm.of(WatchedLocksTest.class, folder.toString()).start();
    try (Store store = Store.inFolder(folder)) {
      assertThat(holder.inputReader().readLine()).isEqualTo("held");
      Database database = Database.of(store);
      WatchedLocks locks = new WatchedLocks(database, Duration.ofMillis(300));
      String name = "process " + holder.pid();

      // Each beat is a synced write, which a busy disk can hold up for seconds.
      WatchedLocks patient = new WatchedLocks(database, Duration.ofSeconds(1));
      assertThatThrownBy(() -> patient.take("alice", Duration.ofSeconds(12), "working"))
          .hasMessageContainingAll(name, "stuck at a prompt");
      assertThatThrownBy(() -> database.lock("alice", Duration.ZERO)).hasMessageContaining(name);

      new ProcessBuilder("sh", "-c", "kill -STOP " + holder.pid()).start().waitFor();
      assertThatThrownBy(() -> locks.take("alice", LONG, "working"))
          .hasFieldOrPropertyWithValue("code", ErrorCode.TIMED_OUT)
          .hasMessageContainingAll(name, "no sign of life");

      holder.destroyForcibly().waitFor();
      locks.take("alice", LONG, "working").close();
    } finally {
      holder.destroyForcibly();
    }
  }
}
