package dev.usher.bench.cases;

import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A cached login, beside a lookup in a Caffeine cache that has no bound and no expiry. */
public final class TokenCase {
  private static final Path THREAD_IO = Path.of("/proc/thread-self/io");

  private TokenCase() {}

  public static void run(Size size, BenchReport report) throws Exception {
    for (int threads : List.of(1, 4)) {
      Race race = new Race();
      Series usher =
          race.enter("login(), threads: " + threads, "ns", () -> fork("usher", threads, size));
      Series caffeine = race.enter("Caffeine", "ns", () -> fork("caffeine", threads, size));
      race.run(0, size.rounds(3, 1), Duration.ZERO);
      report.compare(usher, caffeine, 10);
    }
    CachedToken token = new CachedToken();
    token.logIn();
    try {
      systemCalls(token, 1000);
      // Reading the counters is itself I/O, which a run of no calls measures.
      report.count(
          "reads and writes in a million calls",
          systemCalls(token, 1_000_000) - systemCalls(token, 0),
          0);
    } finally {
      token.close();
    }
  }

  private static double fork(String method, int threads, Size size) throws RunnerException {
    TimeValue iteration = TimeValue.milliseconds(size.of(400, 50));
    return new Runner(
            new OptionsBuilder()
                .include(CachedToken.class.getName() + "." + method)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .threads(threads)
                .forks(1)
                .warmupIterations(3)
                .warmupTime(iteration)
                .measurementIterations(2)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle()
        .getPrimaryResult()
        .getScore();
  }

  private static long systemCalls(CachedToken token, int calls) throws IOException {
    long before = Processes.counter(THREAD_IO, "sysc");
    for (int call = 0; call < calls; call++) {
      token.usher();
    }
    return Processes.counter(THREAD_IO, "sysc") - before;
  }
}
