package dev.usher.tools;

import dev.usher.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test class one bench, and so one browser. */
abstract class OnToolRig {
  static ToolRig bench;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    bench = new ToolRig(folder);
  }

  @AfterEach
  void closeSessions() {
    bench.sessions.sessions().forEach(Session::close);
  }

  @AfterAll
  static void stop() {
    bench.close();
  }
}
