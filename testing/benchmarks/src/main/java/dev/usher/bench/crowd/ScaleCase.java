package dev.usher.bench.crowd;

import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.App;
import java.io.IOException;
import java.nio.file.Path;

/**
 * What a session costs with many live, beside what it costs with few. The start-up time and the
 * memory of the empty browser are left out, since they would make any growth look like a saving.
 */
public final class ScaleCase {
  private ScaleCase() {}

  public static void run(App app, Size size, BenchReport report) throws Exception {
    int step = size.of(20, 2);
    int most = size.of(200, 6);
    Path state = app.logIn();
    Series firstTime = new Series("the first " + step, "ms");
    Series allTime = new Series("time per session, all " + most, "ms");
    Series lastTime = new Series("time per session, the last " + step, "ms");
    Series firstMemory = new Series("at " + step, "MiB");
    Series allMemory = new Series("memory per session at " + most, "MiB");
    for (int round = 0; round < size.rounds(3, 1); round++) {
      JvmCrowd crowd = new JvmCrowd(JvmCrowd.Kind.USHER, app, "/", state);
      try {
        for (int warmUp = 0; warmUp < 2; warmUp++) {
          crowd.open(step);
          crowd.closeSessions();
        }
        double empty = settledMemory(crowd);
        double last = Work.millis(() -> crowd.open(step));
        double total = last;
        firstTime.samples().add(last / step);
        firstMemory.samples().add((settledMemory(crowd) - empty) / step);
        for (int live = step; live < most; live += step) {
          last = Work.millis(() -> crowd.open(step));
          total += last;
        }
        allTime.samples().add(total / most);
        lastTime.samples().add(last / step);
        allMemory.samples().add((settledMemory(crowd) - empty) / most);
      } finally {
        crowd.end();
      }
    }
    report.compare(allTime, firstTime, 1.2);
    report.compare(lastTime, firstTime);
    report.compare(allMemory, firstMemory, 1.2);
  }

  private static double settledMemory(Crowd crowd) throws IOException, InterruptedException {
    Thread.sleep(1000);
    return Processes.memory(crowd.processes());
  }
}
