package dev.usher.bench.crowd;

import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.subject.App;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Many sessions at once, timed from before any process runs, on a page that settles in 2 s. */
public final class CrowdCase {
  private static final String PATH = "/?settle=2000";

  private record Cost(Series time, Series memory) {}

  private CrowdCase() {}

  public static void run(App app, String agentBrowser, Size size, BenchReport report)
      throws Exception {
    int sessions = size.of(20, 2);
    Path state = app.logIn();
    // Builds the command, if need be, before the clock runs.
    Processes.run(app.usher("--version"));
    Race race = new Race();
    Cost library =
        enter(
            race,
            sessions + " sessions, library",
            sessions,
            () -> new JvmCrowd(JvmCrowd.Kind.USHER, app, PATH, state));
    Cost threads =
        enter(
            race,
            "a driver per thread",
            sessions,
            () -> new JvmCrowd(JvmCrowd.Kind.DRIVER_PER_THREAD, app, PATH, state));
    Cost mcp =
        enter(race, sessions + " sessions, usher mcp", sessions, () -> new McpCrowd(app, PATH));
    Cost daemons =
        enter(
            race,
            "agent-browser",
            sessions,
            () -> new AgentBrowserCrowd(agentBrowser, app.url() + PATH, state));
    race.run(0, size.rounds(5, 1), Duration.ofSeconds(1));
    report.compare(library.time(), threads.time(), 0.4);
    report.compare(library.memory(), threads.memory(), 0.3);
    report.compare(mcp.time(), daemons.time(), 0.6);
    report.compare(mcp.memory(), daemons.memory(), 0.5);
  }

  private static Cost enter(Race race, String name, int sessions, Callable<Crowd> starter) {
    Cost cost = new Cost(race.series(name, "ms"), race.series(name, "MiB"));
    race.enter(
        () -> {
          long start = System.nanoTime();
          Crowd crowd = starter.call();
          try {
            crowd.open(sessions);
            cost.time().samples().add((System.nanoTime() - start) / 1e6);
            cost.memory().samples().add(Processes.memory(crowd.processes()));
          } finally {
            crowd.end();
          }
        });
    return cost;
  }
}
