package dev.usher.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.examples.demo.DemoSite;
import dev.usher.session.Session;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.UsherCli;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.Events;

class LoggedInTest {
  @AutoClose private final DemoSite shop = DemoSite.start();
  @TempDir Path folder;

  @Test
  void parallelTestsShareLoginsButNotSessionsAndLeaveNothing() {
    Events tests = run(Samples.Passing.class);

    assertThat(failures(tests)).isEmpty();
    tests.assertStatistics(count -> count.succeeded(2).aborted(1));
    assertThat(shop.logins()).isEqualTo(2);
    assertThat(Samples.OPENED).hasSize(3).doesNotHaveDuplicates().allMatch(Session::isClosed);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void failureKeepsARedactedTraceAndAScreenshot() throws IOException {
    PrintStream standardError = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    Events tests;
    try {
      tests = run(Samples.Failing.class);
    } finally {
      System.setErr(standardError);
    }

    assertThat(failures(tests))
        .singleElement()
        .satisfies(e -> assertThat(e).hasMessage("as planned").hasNoSuppressedExceptions());
    assertThat(tests.reportingEntryPublished().count()).isEqualTo(2);
    Path kept = folder.resolve("out/Failing.wrongHeading");
    assertThat(kept).isDirectoryContaining("glob:**/bob-*.png");
    assertThat(printed.toString(UTF_8).lines())
        .anyMatch(line -> line.startsWith("Usher kept a trace of the failed test: " + kept));
    StringBuilder trace = new StringBuilder();
    try (Stream<Path> files = Files.list(kept).filter(file -> file.toString().endsWith(".zip"));
        ZipInputStream zip =
            new ZipInputStream(Files.newInputStream(files.findAny().orElseThrow()))) {
      while (zip.getNextEntry() != null) {
        trace.append(new String(zip.readAllBytes(), UTF_8));
      }
    }
    assertThat(trace.toString())
        .contains("#logout", "Bearer [redacted]")
        .doesNotContain("typed-in-the-test", "Kettle-Whistle", "Bearer eyJ");
  }

  @Test
  void eachTestGetsItsOwnAdapterFromAFieldOrASupplier() {
    assertPasses(Samples.OwnServers.class, 3);
    assertPasses(Samples.Supplied.class, 2);
  }

  @Test
  void aLaterTestGetsAPageThatWasOpenedAhead() {
    assertPasses(Samples.Ahead.class, 2);
  }

  @Test
  void optionsReachTheSession() {
    assertPasses(Samples.Optioned.class, 1);
  }

  @Test
  void itWorksBesidePlaywrightsOwnExtension() {
    Events tests = run(BothExtensions.class);

    assertThat(failures(tests)).map(Throwable::getMessage).containsExactly("as planned");
    tests.assertStatistics(count -> count.succeeded(2));
    assertThat(folder.resolve("out/BothExtensions.fails"))
        .isDirectoryContaining("glob:**/bob-*.png");
  }

  @Test
  @Tag("services")
  void aWebDriverIsLoggedInAndLeavesAScreenshot() {
    assertThat(failures(run(Samples.Driven.class)))
        .singleElement()
        .satisfies(
            e -> assertThat(e.getMessage()).containsIgnoringCase("bob").doesNotContain("driver"));
    assertThat(folder.resolve("out/Driven.fails")).isDirectoryContaining("glob:**/bob-*.png");
  }

  private void assertPasses(Class<?> sample, int count) {
    Events tests = run(sample);
    assertThat(failures(tests)).isEmpty();
    assertThat(tests.succeeded().count()).isEqualTo(count);
  }

  @Test
  void misuseIsExplained() {
    assertThat(failures(run(Samples.Misused.class)))
        .map(Throwable::getMessage)
        .satisfiesExactlyInAnyOrder(
            message ->
                assertThat(message).contains("fills a Page, BrowserContext or Session, not String"),
            message -> assertThat(message).contains("has no user named \"zed\""));
  }

  @Test
  void forksShareOneLogin() {
    String adapter = shop.writeAdapter(folder).toString();
    try (UsherCli.Running one = new UsherCli.Running(ChildJvm.of(Samples.class, adapter));
        UsherCli.Running two = new UsherCli.Running(ChildJvm.of(Samples.class, adapter))) {
      one.finish().ok();
      two.finish().ok();
    }

    assertThat(shop.logins()).isEqualTo(1);
  }

  private Events run(Class<?> sample) {
    return Samples.run(
        sample,
        Map.of(
            "usher.adapter",
            shop.writeAdapter(folder).toString(),
            "usher.store",
            folder.resolve("store").toString(),
            "usher.output",
            folder.resolve("out").toString(),
            "junit.jupiter.execution.parallel.enabled",
            "true",
            "junit.jupiter.execution.parallel.mode.default",
            "concurrent"));
  }

  private static List<Throwable> failures(Events tests) {
    return tests
        .failed()
        .map(
            event ->
                event.getRequiredPayload(TestExecutionResult.class).getThrowable().orElseThrow())
        .toList();
  }
}
