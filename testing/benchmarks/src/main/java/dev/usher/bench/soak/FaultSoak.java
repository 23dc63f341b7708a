package dev.usher.bench.soak;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.BenchResources;
import dev.usher.bench.subject.TokenSite;
import dev.usher.bench.subject.Usher;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.session.SessionOptions;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scripts/soak faults}. It fails if one session's trouble reaches another, or the heap. */
@Command(
    name = "scripts/soak faults",
    description = "Runs bad pages and signals beside quiet sessions, in a heap of 256 MB.")
final class FaultSoak implements Callable<Integer> {
  private static final String MISBEHAVE = BenchResources.text("misbehave.page.js");
  private static final int QUIET_SESSIONS = 20;
  private static final double MOST_SLOWDOWN = 3;
  private static final long LEAST_MILLIS = 8000;

  enum Part {
    PAGES,
    POSTS,
    TAKEOVERS,
    SIGNALS
  }

  @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Part> parts = List.of(Part.values());

  @Option(names = "--pages", split = ",", description = "Default: ${DEFAULT-VALUE}.")
  List<String> pages =
      List.of(
          "error post log result60 result200 lines requests url dialog storage guarded".split(" "));

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  private final List<String> faults = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new FaultSoak())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    try (TokenSite site = new TokenSite();
        Usher usher = new Usher(site.app());
        Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).build()) {
      for (Part part : parts) {
        switch (part) {
          case PAGES -> badPages(usher, people);
          case POSTS -> {
            try (Session session = usher.openAs("alice")) {
              staysFlat(
                  "2,000 posts of 1 MB", 20, () -> session.page().evaluate(MISBEHAVE, "posts"));
            }
          }
          case TAKEOVERS -> {
            try (Session session = usher.openAs("alice")) {
              staysFlat("1,000 takeovers", 1000, () -> takeOverSlowly(people, session));
            }
          }
          case SIGNALS -> {
            stop("browser", usher);
            stop("driver", usher);
          }
        }
      }
    }
    faults.forEach(System.out::println);
    System.out.println(faults.isEmpty() ? "Passed." : "FAILED.");
    return faults.isEmpty() ? 0 : 1;
  }

  private void badPages(Usher usher, HandoffClient people) throws Exception {
    double heap;
    try (QuietSessions quiet = new QuietSessions(usher, people, QUIET_SESSIONS)) {
      double usual = besideSpinning(usher, quiet);
      heap = Levels.heap();
      System.out.printf("Beside a page that spins: p99 %.0f ms, heap %.1f MiB%n", usual, heap);
      for (String page : pages) {
        Series calls = beside(page, usher, quiet);
        double ratio = calls.quantile(0.99) / usual;
        System.out.printf(
            "%-10s %5d calls, p99 %.2fx, longest %.0f ms%n",
            page, calls.samples().size(), ratio, calls.quantile(1));
        if (ratio > MOST_SLOWDOWN) {
          faults.add("Beside " + page + ", the quiet sessions were too slow.");
        }
      }
      faults.addAll(quiet.failures());
    }
    // A session keeps its own latest frames and requests, so like is compared with like.
    try (QuietSessions sameAge = new QuietSessions(usher, people, QUIET_SESSIONS)) {
      besideSpinning(usher, sameAge);
      checkHeap("The bad pages", heap);
      faults.addAll(sameAge.failures());
    }
  }

  /** The 99th percentile, after a round to warm up. */
  private static double besideSpinning(Usher usher, QuietSessions quiet) throws Exception {
    beside("spin", usher, quiet);
    return beside("spin", usher, quiet).quantile(0.99);
  }

  /** The page {@code guarded} spins in a session that has allowed origins. */
  private static Series beside(String page, Usher usher, QuietSessions quiet) throws Exception {
    boolean guarded = page.equals("guarded");
    SessionOptions.Builder options = SessionOptions.builder();
    if (guarded) {
      try (Session probe = usher.openAs("alice")) {
        options.allowOrigins(List.of(Origin.of(URI.create(probe.page().url()))));
      }
    }
    try (Session bad = usher.open(options.build())) {
      return quiet.during(
          page,
          () -> {
            double took = Work.millis(() -> misbehave(bad, guarded ? "spin" : page));
            Thread.sleep(Math.max(1000, LEAST_MILLIS - (long) took));
          });
    }
  }

  private static void misbehave(Session bad, String how) {
    if (how.startsWith("result")) {
      expect(ErrorCode.LIMIT_REACHED, () -> bad.page().evaluate(MISBEHAVE, how));
    } else {
      bad.page().evaluate(MISBEHAVE, how);
    }
    bad.page().title();
  }

  private static void expect(ErrorCode code, Runnable call) {
    try {
      call.run();
    } catch (UsherException e) {
      if (e.code() == code) {
        return;
      }
      throw e;
    }
    throw new IllegalStateException("A call that should fail with " + code + " did not");
  }

  /** A gateway lets one address open ten sockets a second. */
  private static void takeOverSlowly(HandoffClient people, Session session) throws Exception {
    Thread.sleep(Math.max(0, 110 - (long) Work.millis(() -> Cycles.takeOver(people, session))));
  }

  /** The first tenth is a warm-up. */
  private void staysFlat(String name, int rounds, Work round) throws Exception {
    double start = 0;
    for (int done = 1; done <= rounds; done++) {
      round.run();
      if (done == rounds / 10) {
        start = Levels.heap();
      }
    }
    checkHeap(name, start);
  }

  private void checkHeap(String name, double start) throws InterruptedException {
    double end = Levels.heap();
    System.out.printf("%s: the heap went from %.1f to %.1f MiB%n", name, start, end);
    if (Levels.Gauge.HEAP_MIB.hasGrown(start, end)) {
      faults.add(name + " left the heap higher.");
    }
  }

  /** The driver is this JVM's only child, and the browser is all that runs under it. */
  private void stop(String which, Usher usher) throws Exception {
    try (Session session = usher.openAs("alice")) {
      ProcessHandle driver = ProcessHandle.current().children().findAny().orElseThrow();
      List<ProcessHandle> stopped =
          which.equals("driver") ? List.of(driver) : driver.descendants().toList();
      for (ProcessHandle process : stopped) {
        new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid()).start().waitFor();
      }
      double millis =
          Work.millis(() -> expect(ErrorCode.BROWSER_UNAVAILABLE, () -> session.page().title()));
      usher.openAs("alice").close();
      System.out.printf("A stopped %s was noticed in %.0f s, and replaced%n", which, millis / 1000);
      // One that has ended counts as alive until the system reaps it, but has no program.
      if (stopped.stream().anyMatch(process -> process.info().command().isPresent())) {
        faults.add("The stopped " + which + " was not ended.");
      }
    }
  }
}
