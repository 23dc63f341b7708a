package dev.usher.bench.cases;

import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Usher;
import dev.usher.session.Session;
import dev.usher.testing.RealApp;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Many Gitea sessions of which a few are live at a time, beside just those few. */
public final class ParkCase {
  private ParkCase() {}

  public static void run(Size size, BenchReport report) throws Exception {
    int active = size.of(20, 2);
    int all = size.of(1000, 6);
    List<ProcessHandle> none = Processes.tree(ProcessHandle.current());
    try (RealApp real = RealApp.start(RealApp.Kind.GITEA, Map.of())) {
      List<ProcessHandle> server =
          ProcessHandle.current().descendants().filter(each -> !none.contains(each)).toList();
      App app = new App(real.adapterFile(), real.url());
      app.logIn();
      Series few = new Series(active + " live", "MiB");
      Series many = new Series(all + " sessions, " + active + " of them live", "MiB");
      try (Usher plain = new Usher(app)) {
        Work.atOnce(active, () -> plain.open("/"));
        few.samples().add(settledMemory(server));
      }
      try (Usher usher = new Usher(app, settings -> settings.parkAfter(Duration.ofMinutes(20)))) {
        Queue<Session> parked = new ConcurrentLinkedQueue<>();
        while (parked.size() < all) {
          Work.atOnce(active, () -> parked.add(usher.park(usher.open("/"))));
        }
        race(usher, parked, size, report);
        Work.atOnce(active, () -> parked.remove().page());
        many.samples().add(settledMemory(server));
        report.compare(many, few, 1.5);
      }
    }
  }

  private static void race(Usher usher, Queue<Session> parked, Size size, BenchReport report)
      throws Exception {
    Race race = new Race();
    Series resume =
        race.enter(
            "a resume",
            "ms",
            () -> {
              Session session = parked.remove();
              double took = Work.millis(session::page);
              parked.add(usher.park(session));
              return took;
            });
    Series open = race.enter("an open", "ms", () -> OpenCase.open(usher));
    race.run(size.of(3, 1), size.rounds(15, 1), OpenCase.PAUSE.multipliedBy(2));
    report.compare(resume, open, 1.5);
  }

  /** The JVM, the driver and the browser, without the app's server. */
  private static double settledMemory(List<ProcessHandle> server)
      throws IOException, InterruptedException {
    Thread.sleep(3000);
    return Processes.memory(
        Processes.tree(ProcessHandle.current()).stream()
            .filter(each -> !server.contains(each))
            .toList());
  }
}
