package dev.usher.bench;

import java.time.Duration;

/** {@code usher token} on a cache hit, beside the least that the command can do. */
final class CliCase {
  private CliCase() {}

  static void run(App app, Size size, BenchReport report) throws Exception {
    Race race = new Race();
    Series token =
        race.enter(
            "usher token",
            "ms",
            () -> Work.millis(() -> Processes.run(app.usher("token", "local"))));
    Series version =
        race.enter(
            "usher --version",
            "ms",
            () -> Work.millis(() -> Processes.run(app.usher("--version"))));
    // The warm-up builds the command if need be, and logs in.
    race.run(1, size.rounds(11, 1), Duration.ZERO);
    report.compare(token, version, 3);
  }
}
