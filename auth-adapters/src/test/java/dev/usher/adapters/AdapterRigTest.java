package dev.usher.adapters;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a rig of its own. */
abstract class AdapterRigTest {
  @TempDir Path folder;
  AdapterRig rig;

  @BeforeEach
  void openRig() {
    rig = new AdapterRig(folder);
  }

  @AfterEach
  void closeRig() {
    rig.close();
  }
}
