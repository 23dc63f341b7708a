package dev.usher.bench.cases;

import com.microsoft.playwright.Page;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.Usher;
import dev.usher.session.Session;
import dev.usher.testing.RealApp;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** One open with a cached login in a running browser, until the logged-in element shows. */
public final class OpenCase {
  /** Long enough for the last context to close and the warm pool to refill. */
  static final Duration PAUSE = Duration.ofMillis(300);

  interface Way {
    void show(Page page, String url, String marker);
  }

  private OpenCase() {}

  public static void run(App app, Size size, BenchReport report) throws Exception {
    race(
        app,
        size.of(5, 1),
        size.rounds(21, 2),
        (warm, empty, fresh, navigated) -> {
          report.compare(warm, fresh, 0.45);
          report.compare(warm, navigated, 1.2);
          report.compare(empty, fresh, 0.75);
        });
  }

  public static void run(RealApp.Kind kind, Size size, BenchReport report) throws Exception {
    try (RealApp real = RealApp.start(kind, Map.of())) {
      race(
          new App(real.adapterFile(), real.url()),
          1,
          size.rounds(5, 1),
          (warm, empty, fresh, navigated) -> {
            report.compare(warm, fresh);
            report.compare(warm, navigated);
            report.compare(empty, fresh);
          });
    }
  }

  private interface Comparison {
    void of(Series warm, Series empty, Series fresh, Series navigated);
  }

  private static void race(App app, int warmUps, int rounds, Comparison comparison)
      throws Exception {
    Path state = app.logIn();
    String url = app.url() + "/";
    String marker = app.adapter().loggedIn().orElseThrow();
    try (Usher pooled = new Usher(app);
        Usher unpooled = new Usher(app, settings -> settings.warmPool(0));
        Plain plain = new Plain()) {
      Page open = plain.newPage(state);
      Race race = new Race();
      Series warm = race.enter("warm pool", "ms", () -> open(pooled));
      Series empty = race.enter("empty pool", "ms", () -> open(unpooled));
      Series fresh =
          race.enter(
              "newContext, locator", "ms", () -> open(plain, state, Plain::show, url, marker));
      Series navigated =
          race.enter(
              "open page, locator", "ms", () -> Work.millis(() -> Plain.show(open, url, marker)));
      Series freshSoonest =
          race.enter(
              "newContext, observer",
              "ms",
              () -> open(plain, state, Plain::showSoonest, url, marker));
      Series navigatedSoonest =
          race.enter(
              "open page, observer",
              "ms",
              () -> Work.millis(() -> Plain.showSoonest(open, url, marker)));
      race.run(warmUps, rounds, PAUSE);
      comparison.of(warm, empty, fresh, navigated);
      comparison.of(warm, empty, freshSoonest, navigatedSoonest);
    }
  }

  static double open(Usher usher) {
    long start = System.nanoTime();
    Session session = usher.open("/");
    long took = System.nanoTime() - start;
    session.close();
    return took / 1e6;
  }

  static double open(Plain plain, Path state, Way way, String url, String marker) {
    long start = System.nanoTime();
    Page page = plain.newPage(state);
    way.show(page, url, marker);
    long took = System.nanoTime() - start;
    page.context().close();
    return took / 1e6;
  }
}
