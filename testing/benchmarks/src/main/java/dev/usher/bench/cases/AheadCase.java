package dev.usher.bench.cases;

import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.Usher;
import dev.usher.session.OpenedAhead;
import dev.usher.testing.RealApp;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** An open of a real app that was opened ahead, beside plain Playwright's with a saved state. */
public final class AheadCase {
  private AheadCase() {}

  public static void run(Size size, BenchReport report) throws Exception {
    for (RealApp.Kind kind : List.of(RealApp.Kind.NODE_RED, RealApp.Kind.GITEA)) {
      try (RealApp real = RealApp.start(kind, Map.of())) {
        race(kind, new App(real.adapterFile(), real.url()), size, report);
      }
    }
  }

  private static void race(RealApp.Kind kind, App app, Size size, BenchReport report)
      throws Exception {
    Path state = app.logIn();
    String marker = app.adapter().loggedIn().orElseThrow();
    try (Usher usher = new Usher(app);
        OpenedAhead ahead = usher.openAhead("/");
        Plain plain = new Plain()) {
      awaitReady(ahead);
      Race race = new Race();
      Series ours =
          race.enter(
              kind + " opened ahead",
              "ms",
              () -> {
                double took = OpenCase.open(usher);
                // The replacement must not load during the peer's turn.
                awaitReady(ahead);
                return took;
              });
      Series theirs =
          race.enter(
              "newContext, observer",
              "ms",
              () -> OpenCase.open(plain, state, Plain::showSoonest, app.url() + "/", marker));
      race.run(size.of(2, 1), size.rounds(9, 1), Duration.ofSeconds(1));
      report.compare(ours, theirs, 0.1);
    }
  }

  private static void awaitReady(OpenedAhead ahead) throws InterruptedException {
    for (int tries = 0; ahead.ready() == 0; tries++) {
      if (tries == 1200) {
        throw new IllegalStateException("No session was opened ahead within a minute.");
      }
      Thread.sleep(50);
    }
  }
}
