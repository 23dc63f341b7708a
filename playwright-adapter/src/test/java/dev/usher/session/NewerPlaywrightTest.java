package dev.usher.session;

import static dev.usher.session.FailureAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.session.internal.driver.launch.BrowserHost;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.launch.Driver;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test runs a copy of the real driver, altered as a later release might be. */
class NewerPlaywrightTest {
  private final PrintStream standardError = System.err;
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final Driver driver = new Driver();
  private final BrowserHost host = driver.host(BrowserSource.local(true, null));
  @TempDir Path folder;

  @BeforeEach
  void copyTheDriver() throws IOException {
    List<String> command = DriverFiles.command().command();
    Path original = Path.of(command.get(1)).getParent();
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve("package").resolve(original.relativize(file)).normalize());
      }
    }
    Files.createSymbolicLink(folder.resolve("node"), Path.of(command.get(0)));
    alter("package.json", '"' + DriverFiles.version() + '"', "\"1.99.0\"");
    System.setProperty("playwright.cli.dir", folder.toString());
    System.setErr(new PrintStream(log, true));
  }

  private void alter(String name, String from, String to) throws IOException {
    Path file = folder.resolve("package").resolve(name);
    assertThat(Files.readString(file).contains(from)).as(from).isTrue();
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  @AfterEach
  void restore() {
    driver.close();
    System.setErr(standardError);
    System.clearProperty("playwright.cli.dir");
  }

  @Test
  void oneThatPassesGoesOnWithOneWarning() {
    host.connect(CallObserver.NONE);
    SessionConnection session = host.connect(CallObserver.NONE);
    session.browser().newContext().newPage();
    session.fence().raise();

    assertThat(log.toString()).containsOnlyOnce("WARN").contains("Playwright 1.99.0. It passed");
  }

  @Test
  void oneOnWhichTheFenceLeaksRefusesOnlyTakeovers() throws IOException {
    alter(
        "lib/coreBundle.js",
        "async clearConsoleMessages(",
        "async clearConsoleMessages() {} async unused(");

    SessionConnection session = host.connect(CallObserver.NONE);

    assertThat(session.browser().newContext().newPage().evaluate("1 + 1")).isEqualTo(2);
    assertFails(ErrorCode.CONFLICT, session.fence()::raise)
        .hasMessageContaining("1.99.0 the fence failed its self-test (the agent learned");
    assertThat(log.toString()).containsOnlyOnce("takeovers are refused");
  }

  @Test
  void oneOnWhichSessionsDoNotWorkIsRefused() throws IOException {
    alter("lib/coreBundle.js", "async evaluateExpression(params", "async renamed(params");

    assertFails(ErrorCode.INVALID_CONFIG, () -> host.connect(CallObserver.NONE))
        .hasMessageContaining("1.99.0 failed its self-test");
  }
}
