package dev.usher.bench.cases;

import com.microsoft.playwright.Page;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.Usher;
import java.nio.file.Path;
import java.time.Duration;

/** What the router and the fence add to the cheapest call that reaches the page. */
public final class CallCase {
  private static final int CALLS = 200;

  private CallCase() {}

  public static void run(App app, Size size, BenchReport report) throws Exception {
    Path state = app.logIn();
    try (Usher usher = new Usher(app);
        Plain plain = new Plain()) {
      Page ours = usher.open("/").page();
      Page theirs = plain.newPage(state);
      Plain.show(theirs, app.url(), "#user");
      Race race = new Race();
      Series subject = race.enter("title() in a session", "us", () -> microsPerCall(ours));
      Series peer = race.enter("plain Playwright", "us", () -> microsPerCall(theirs));
      race.run(size.of(25, 0), size.rounds(31, 1), Duration.ZERO);
      report.compare(subject, peer, 1.1);
    }
  }

  private static double microsPerCall(Page page) {
    long start = System.nanoTime();
    for (int call = 0; call < CALLS; call++) {
      page.title();
    }
    return (System.nanoTime() - start) / 1e3 / CALLS;
  }
}
