package dev.usher.bench.cases;

import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Usher;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.SessionOptions;
import dev.usher.state.BrowserState;
import dev.usher.state.IndexedDatabase;
import dev.usher.state.StateFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Random;

/**
 * Reads a state file, opens a page with it, captures the state and writes it. The one stored value
 * is random Base64, in IndexedDB, since localStorage holds only 5 MB.
 */
public final class StateCase {
  private static final String STORES =
      "[{\"name\":\"files\",\"autoIncrement\":false,\"indexes\":[],"
          + "\"records\":[{\"key\":\"one\",\"value\":\"%s\"}]}]";

  private StateCase() {}

  public static void run(App app, Size size, BenchReport report) throws Exception {
    int large = size.of(3_000_000, 30_000);
    app.logIn();
    try (Usher usher = new Usher(app)) {
      Race race = new Race();
      Series tiny = enter(race, usher, app, 30);
      Series some = enter(race, usher, app, large);
      Series most = enter(race, usher, app, 10 * large);
      race.run(size.of(2, 1), size.rounds(5, 1), OpenCase.PAUSE);
      report.compare(some, tiny, 2);
      report.compare(most, some, 10);
    }
  }

  private static Series enter(Race race, Usher usher, App app, int characters) throws Exception {
    byte[] random = new byte[characters / 4 * 3];
    new Random(characters).nextBytes(random);
    String stores = STORES.formatted(Base64.getEncoder().encodeToString(random));
    IndexedDatabase database = new IndexedDatabase("cache", 1, Secret.of(stores));
    Path in = Files.createTempFile("in", ".json");
    Path out = Files.createTempFile("out", ".json");
    StateFile.write(BrowserState.builder().indexedDb(Origin.of(app.url()), database).build(), in);
    return race.enter(
        "a value of %,d characters".formatted(characters),
        "ms",
        () -> {
          long start = System.nanoTime();
          try (Session session =
              usher.open(SessionOptions.builder().state(StateFile.read(in).state()).build())) {
            StateFile.write(session.capture().state(), out);
            double took = (System.nanoTime() - start) / 1e6;
            if (Files.size(out) < Files.size(in)) {
              throw new IllegalStateException("The value was not exported.");
            }
            return took;
          }
        });
  }
}
