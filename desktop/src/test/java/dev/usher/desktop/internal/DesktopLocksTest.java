package dev.usher.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.desktop.internal.host.Run;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.StoreLock;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesktopLocksTest {
  @TempDir Path home;

  @Test
  void locksGoWithTheBotsFolderAndNotWithTheStore() {
    try (Store one = Store.inFolder(home.resolve("one"));
        Store other = Store.inFolder(home.resolve("other"))) {
      StoreLock held = turns(one).attachBrowser().orElseThrow();
      assertThat(turns(other).attachBrowser()).isEmpty();

      held.close();
      assertThat(turns(other).attachBrowser()).hasValueSatisfying(StoreLock::close);
    }
  }

  private DesktopLocks turns(Store store) {
    Run run = new Run("run", home, home.resolve("ada"), ":1", 0, store.toString());
    return new DesktopLocks(run, "ada", Database.of(store), Store.DEFAULT_TENANT);
  }
}
