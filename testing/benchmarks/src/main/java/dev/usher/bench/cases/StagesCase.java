package dev.usher.bench.cases;

import com.microsoft.playwright.Page;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.TokenSite;
import dev.usher.bench.subject.Usher;
import dev.usher.session.Session;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a warm open's time goes, by when the page's requests reach the server. Beside it are a page
 * that is already open, and one that plain Playwright has made ahead, which is also a first visit.
 */
public final class StagesCase {
  private record Stages(Series request, Series script, Series marker, Series whole) {
    static Stages of(Race race, String name) {
      return new Stages(
          race.series(name + ", until the page is requested", "ms"),
          race.series(name + ", then until its script is", "ms"),
          race.series(name + ", then until the marker is seen", "ms"),
          race.series(name, "ms"));
    }

    List<Series> all() {
      return List.of(request, script, marker, whole);
    }

    void time(TokenSite site, Work open) throws Exception {
      long start = System.nanoTime();
      open.run();
      long end = System.nanoTime();
      request.samples().add((site.lastRequestFor("/") - start) / 1e6);
      script.samples().add((site.lastRequestFor("/app.js") - site.lastRequestFor("/")) / 1e6);
      marker.samples().add((end - site.lastRequestFor("/app.js")) / 1e6);
      whole.samples().add((end - start) / 1e6);
    }
  }

  private StagesCase() {}

  public static void run(TokenSite site, Size size, BenchReport report) throws Exception {
    Path state = site.app().logIn();
    String url = site.app().url() + "/";
    try (Usher usher = new Usher(site.app());
        Plain plain = new Plain()) {
      Page open = plain.newPage(state);
      Race race = new Race();
      Stages warm = Stages.of(race, "warm pool");
      Stages again = Stages.of(race, "open page");
      Stages ahead = Stages.of(race, "page made ahead");
      race.enter(
          () -> {
            Session[] session = new Session[1];
            warm.time(site, () -> session[0] = usher.open("/"));
            session[0].close();
          });
      race.enter(() -> again.time(site, () -> Plain.showSoonest(open, url, "#user")));
      race.enter(
          () -> {
            Page page = plain.newPage(state);
            Thread.sleep(OpenCase.PAUSE.toMillis());
            ahead.time(site, () -> Plain.showSoonest(page, url, "#user"));
            page.context().close();
          });
      race.run(size.of(5, 1), size.rounds(21, 2), OpenCase.PAUSE);
      for (Stages peer : List.of(again, ahead)) {
        for (int stage = 0; stage < warm.all().size(); stage++) {
          report.compare(warm.all().get(stage), peer.all().get(stage));
        }
      }
      report.compare(ahead.whole(), again.whole());
    }
  }
}
