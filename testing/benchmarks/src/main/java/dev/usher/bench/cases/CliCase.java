package dev.usher.bench.cases;

import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.App;
import java.time.Duration;

/**
 * {@code usher token} on a cache hit and a warm {@code usher call}, beside the least that the
 * command can do.
 */
public final class CliCase {
  private CliCase() {}

  public static void run(App app, Size size, BenchReport report) throws Exception {
    Race race = new Race();
    Series token = enter(race, app, "token", "local");
    Series version = enter(race, app, "--version");
    // The warm-up builds the command if need be, and logs in.
    race.run(1, size.rounds(11, 1), Duration.ZERO);
    report.compare(token, version, 3);
    warmCall(app, size, report);
  }

  private static void warmCall(App app, Size size, BenchReport report) throws Exception {
    Race race = new Race();
    Series list = enter(race, app, "call", "session_list");
    Series snapshot = enter(race, app, "call", "browser_snapshot");
    Series version = enter(race, app, "--version");
    try {
      Processes.run(app.usher("call", "session_open", "env=local"));
      race.run(2, size.rounds(21, 1), Duration.ZERO);
    } finally {
      Processes.run(app.usher("call", "--stop"));
    }
    report.compare(list, version, 1.5);
    report.compare(snapshot, version, 1.5);
  }

  private static Series enter(Race race, App app, String... arguments) {
    return race.enter(
        "usher " + String.join(" ", arguments),
        "ms",
        () -> Work.millis(() -> Processes.run(app.usher(arguments))));
  }
}
