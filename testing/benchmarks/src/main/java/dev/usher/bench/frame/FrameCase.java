package dev.usher.bench.frame;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.Usher;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** From a key press to the picture that it causes, on a page that is otherwise still. */
public final class FrameCase {
  private static final Duration PAUSE = Duration.ofMillis(80);

  private FrameCase() {}

  public static void run(App app, Size size, BenchReport report) throws Exception {
    try (Usher usher = new Usher(app);
        Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).build()) {
      takeover(app, people.takeover(usher.open("/"), "Press a key"), size, report);
      stalledViewer(usher, people, size, report);
    }
  }

  private static void takeover(App app, Handoff handoff, Size size, BenchReport report)
      throws Exception {
    Path profile = Files.createTempDirectory("profile");
    try (Playwright playwright = Plain.driver()) {
      BrowserContext context =
          playwright
              .chromium()
              .launchPersistentContext(
                  profile,
                  new BrowserType.LaunchPersistentContextOptions()
                      .setExecutablePath(Plain.executable())
                      .setArgs(List.of("--remote-debugging-port=0")));
      context.setStorageState(app.logIn());
      Page page = context.pages().get(0);
      Plain.show(page, app.url(), "#user");
      try (CdpScreen raw = new CdpScreen(page, profile);
          LinkScreen viewer = new LinkScreen(handoff.link().orElseThrow().reveal())) {
        viewer.takeOver();
        Race race = new Race();
        Series subject = race.enter("takeover", "ms", viewer::press);
        Series peer = race.enter("raw CDP screencast", "ms", raw::press);
        race.run(size.of(10, 2), size.rounds(41, 3), PAUSE);
        report.compare(subject, peer, 2);
      }
    }
  }

  /** Watchers get no pictures during a takeover, so here the agent presses the key. */
  private static void stalledViewer(
      Usher usher, HandoffClient people, Size size, BenchReport report) throws Exception {
    Session lone = usher.open("/");
    Session shared = usher.open("/");
    String link = people.watch(shared).link().reveal();
    try (LinkScreen alone = new LinkScreen(people.watch(lone).link().reveal());
        LinkScreen beside = new LinkScreen(link);
        LinkScreen slow = new LinkScreen(link)) {
      slow.stall();
      Race race = new Race();
      Series subject =
          race.enter(
              "watching beside a stalled viewer",
              "ms",
              () -> beside.untilPicture(() -> shared.page().keyboard().press("a")));
      Series peer =
          race.enter(
              "watching alone",
              "ms",
              () -> alone.untilPicture(() -> lone.page().keyboard().press("a")));
      race.run(size.of(10, 2), size.rounds(41, 3), PAUSE);
      report.compare(subject, peer);

      int before = slow.pictures();
      slow.resume();
      Thread.sleep(1000);
      // With nothing queued, it gets the newest picture and no other.
      report.count("pictures sent when the stalled viewer resumes", slow.pictures() - before, 1);
    }
  }
}
