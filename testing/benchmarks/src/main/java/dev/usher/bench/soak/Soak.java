package dev.usher.bench.soak;

import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.TokenSite;
import dev.usher.bench.subject.Usher;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code scripts/soak}. It fails if a cycle does, if state crosses sessions, or on a leak. */
@Command(
    name = "scripts/soak",
    description = "Opens and closes sessions, with handoffs, refreshes and browser kills mixed in.")
final class Soak implements Callable<Integer> {
  private static final int STAGES = 4;
  private static final Duration TOKEN_LIFE = Duration.ofSeconds(10);
  private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(40);

  @Option(names = "--cycles", description = "After the warm-up. Default: ${DEFAULT-VALUE}.")
  int cycles = 2000;

  @Option(names = "--parallel", description = "Sessions at a time. Default: ${DEFAULT-VALUE}.")
  int parallel = 20;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Soak()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (cycles < STAGES || parallel < 1 || parallel > 100) {
      System.err.println("Give at least " + STAGES + " cycles, and 1 to 100 at a time.");
      return CommandLine.ExitCode.USAGE;
    }
    try (TokenSite site = new TokenSite(TOKEN_LIFE);
        Usher usher = new Usher(site.app());
        Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).build()) {
      Cycles load = new Cycles(usher, people, parallel);
      List<Levels.Gauge> leaks = soak(load);
      System.out.println("With the warm-up: " + load.tally() + ", refreshes: " + site.refreshes());
      load.faults().forEach(System.out::println);
      leaks.forEach(gauge -> System.out.println(gauge + " did not return to its starting level."));
      boolean passed = load.faults().isEmpty() && leaks.isEmpty();
      System.out.println(passed ? "Passed." : "FAILED.");
      return passed ? 0 : 1;
    }
  }

  private List<Levels.Gauge> soak(Cycles load) throws Exception {
    load.run(5 * parallel, 0);
    Levels start = Levels.read();
    System.out.println("At the start: " + start);
    int done = 0;
    for (int stage = 1; stage <= STAGES; stage++) {
      int count = cycles * stage / STAGES - done;
      // A kill also clears whatever has leaked in the browser, so the second half has none.
      int kills = stage <= STAGES / 2 ? 2 : 0;
      double seconds = Work.millis(() -> load.run(count, kills)) / 1000;
      done += count;
      System.out.println("After " + done + " (+" + Math.round(seconds) + " s): " + Levels.read());
    }
    long deadline = System.nanoTime() + TIME_TO_SETTLE.toNanos();
    Levels end = Levels.read();
    while (!end.above(start).isEmpty() && System.nanoTime() - deadline < 0) {
      end = Levels.read();
    }
    System.out.println("At the end: " + end);
    return end.above(start);
  }
}
