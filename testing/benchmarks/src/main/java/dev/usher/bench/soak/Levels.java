package dev.usher.bench.soak;

import dev.usher.bench.measure.Processes;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What this JVM and its children hold while no session is open. */
final class Levels {
  /** Each gauge may end above its start by a fraction of it, and by a fixed amount. */
  enum Gauge {
    HEAP_MIB(0.1, 2),
    DRIVER_MIB(0.25, 0),
    THREADS(0, 2),
    DESCRIPTORS(0, 5),
    PROCESSES(0, 0),
    TEMPORARY_FILES(0, 0);

    private final double fraction;
    private final int amount;

    Gauge(double fraction, int amount) {
      this.fraction = fraction;
      this.amount = amount;
    }

    boolean hasGrown(double from, double to) {
      return to > from * (1 + fraction) + amount;
    }
  }

  /** Where a pool's spare thread waits to be needed or to time out. */
  private static final Set<String> IDLE = Set.of("awaitWork", "idleJobPoll", "waitForTask");

  private final Map<Gauge, Double> values;

  private Levels(Map<Gauge, Double> values) {
    this.values = new TreeMap<>(values);
  }

  /** The MiB in use, once work under way has had time to end. */
  static double heap() throws InterruptedException {
    Thread.sleep(2000);
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0;
  }

  static Levels read() throws IOException, InterruptedException {
    double heap = heap();
    List<ProcessHandle> drivers = ProcessHandle.current().children().toList();
    double descriptors = entries(Path.of("/proc/self/fd"), 1);
    for (ProcessHandle driver : drivers) {
      descriptors += entries(Path.of("/proc/" + driver.pid() + "/fd"), 1);
    }
    return new Levels(
        Map.of(
            Gauge.HEAP_MIB,
            heap,
            Gauge.DRIVER_MIB,
            Processes.memory(drivers),
            Gauge.THREADS,
            (double)
                Thread.getAllStackTraces().values().stream()
                    .filter(stack -> !isSpare(stack))
                    .count(),
            Gauge.DESCRIPTORS,
            descriptors,
            Gauge.PROCESSES,
            (double) ProcessHandle.current().descendants().count(),
            Gauge.TEMPORARY_FILES,
            entries(Path.of(System.getProperty("java.io.tmpdir")), Integer.MAX_VALUE)));
  }

  /** A worker of a cached pool is spare too. One of a pool that never shrinks is counted. */
  private static boolean isSpare(StackTraceElement[] stack) {
    return Stream.of(stack)
        .anyMatch(
            frame ->
                IDLE.contains(frame.getMethodName())
                    || (frame.getClassName().endsWith(".SynchronousQueue")
                        && frame.getMethodName().equals("poll")));
  }

  private static double entries(Path folder, int depth) throws IOException {
    try (Stream<Path> paths = Files.walk(folder, depth)) {
      return (double) paths.skip(1).count();
    }
  }

  /** The gauges that have not come back to an earlier reading. */
  List<Gauge> above(Levels start) {
    return Stream.of(Gauge.values())
        .filter(gauge -> gauge.hasGrown(start.value(gauge), value(gauge)))
        .toList();
  }

  private double value(Gauge gauge) {
    return Objects.requireNonNull(values.get(gauge));
  }

  @Override
  public String toString() {
    return String.join(
        ", ",
        Stream.of(Gauge.values()).map(gauge -> gauge + " " + Math.round(value(gauge))).toList());
  }
}
