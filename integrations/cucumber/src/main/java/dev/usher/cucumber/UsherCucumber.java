package dev.usher.cucumber;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.suite.TestBrowsers;
import dev.usher.suite.internal.RunningTest;
import dev.usher.suite.internal.SuiteSettings;
import dev.usher.suite.internal.TestRun;
import io.cucumber.java.After;
import io.cucumber.java.AfterAll;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each scenario its own logged-in browsers, with or without dependency injection.
 *
 * <pre>{@code
 * page = UsherCucumber.browsers().page("alice", "/orders");
 * }</pre>
 *
 * <p>Its hooks run around all others. Settings are system properties.
 */
public final class UsherCucumber {
  private static final ThreadLocal<RunningTest> CURRENT = new ThreadLocal<>();
  private static @Nullable TestRun run;

  /** For Cucumber to call. */
  public UsherCucumber() {}

  /**
   * The browsers of the scenario that this thread runs.
   *
   * @throws UsherException {@code invalid_config} if the hooks have not run
   */
  public static TestBrowsers browsers() {
    RunningTest test = CURRENT.get();
    if (test == null) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "No scenario has browsers here. Add dev.usher.cucumber to the glue, and ask for them in a"
              + " step or a hook.");
    }
    return test;
  }

  private static synchronized TestRun run() {
    if (run == null) {
      run = new TestRun(new SuiteSettings(name -> Optional.ofNullable(System.getProperty(name))));
    }
    return run;
  }

  /** A hook, for Cucumber to call. */
  @Before(order = Integer.MIN_VALUE)
  public void startScenario() {
    CURRENT.set(new RunningTest(run(), null));
  }

  /** A hook, for Cucumber to call. It runs before other hooks can close or move a page. */
  @After(order = Integer.MAX_VALUE)
  public void keepEvidence(Scenario scenario) {
    if (scenario.getStatus() == Status.FAILED) {
      // Cucumber keeps the failure itself from hooks.
      Throwable troubles = new Throwable();
      CURRENT.get().failed(name(scenario), troubles, (kind, file) -> attach(scenario, kind, file));
      Stream.of(troubles.getSuppressed()).forEach(each -> scenario.log(each.getMessage()));
    }
  }

  /** The scenario's own name may hold an example's values, passwords included. */
  private static String name(Scenario scenario) {
    return scenario.getUri().getSchemeSpecificPart().replaceAll(".*/|\\.feature$", "")
        + "."
        + scenario.getLine();
  }

  private static void attach(Scenario scenario, String kind, Path file) {
    scenario.log("usher." + kind + ": " + file);
    try {
      if (kind.equals("screenshot")) {
        scenario.attach(Files.readAllBytes(file), "image/png", String.valueOf(file.getFileName()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A hook, for Cucumber to call. */
  @After(order = Integer.MIN_VALUE)
  public void endScenario() {
    RunningTest test = CURRENT.get();
    CURRENT.remove();
    test.close();
  }

  /** A hook, for Cucumber to call. */
  @AfterAll(order = Integer.MIN_VALUE)
  public static synchronized void endRun() {
    TestRun ended = run;
    run = null;
    if (ended != null) {
      ended.close();
    }
  }
}
