package dev.usher.bench.soak;

import dev.usher.UsherException;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.BenchResources;
import dev.usher.bench.subject.Usher;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.session.Session;
import dev.usher.testing.LinkSocket;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The soak's load: sessions of several users that open, check their isolation, and close. */
final class Cycles {
  private static final List<String> USERS = List.of("alice", "bob", "carol", "dave");
  private static final String MARK = BenchResources.text("mark.page.js");
  private static final int HANDOFF_EVERY = 20;

  /** An open that begins this soon after a kill may still be given the dead browser. */
  private static final Duration AFTERMATH = Duration.ofSeconds(1);

  private final Usher usher;
  private final HandoffClient people;
  private final int parallel;
  private final AtomicInteger numbers = new AtomicInteger();
  private final Map<String, Integer> tally = new ConcurrentHashMap<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private volatile long calmFrom = System.nanoTime();

  Cycles(Usher usher, HandoffClient people, int parallel) {
    this.usher = usher;
    this.people = people;
    this.parallel = parallel;
  }

  /** Runs some cycles, and kills the browser that many times at even intervals among them. */
  void run(int cycles, int kills) throws Exception {
    AtomicInteger begun = new AtomicInteger();
    int interval = Math.max(1, cycles / (kills + 1));
    Work.atOnce(
        parallel,
        () -> {
          for (int at = begun.incrementAndGet(); at <= cycles; at = begun.incrementAndGet()) {
            if (at % interval == 0 && at / interval <= kills) {
              killBrowser();
            }
            boolean over = false;
            while (!over) {
              over = attempt(numbers.incrementAndGet());
            }
          }
        });
  }

  /** Returns false if a kill cut the cycle short, so that it is to be run again. */
  private boolean attempt(int number) {
    long start = System.nanoTime();
    String user = USERS.get(number % USERS.size());
    try (Session session = usher.openAs(user)) {
      String mark = "mark" + number;
      expect(number, user, session.page().locator("#user").textContent());
      expect(number, Collections.nCopies(4, mark), session.page().evaluate(MARK, mark));
      if (number % HANDOFF_EVERY == 0) {
        takeOver(people, session);
        count("handoffs");
      }
      count("cycles");
      return true;
    } catch (RuntimeException | AssertionError e) {
      if (start - calmFrom > 0) {
        faults.add("Cycle " + number + " failed with no kill to explain it: " + e);
        return true;
      }
      count("cut short by " + kind(e));
      return false;
    }
  }

  /** A person takes over, presses Enter and hands back. */
  static void takeOver(HandoffClient people, Session session) {
    Handoff handoff = people.takeover(session, "Press Enter");
    try (LinkSocket person = LinkSocket.open(handoff.link().orElseThrow().reveal())) {
      person.takeOver().pressEnter().handBack();
    }
    HandoffStatus status = handoff.await().status();
    // Throws if the browser died meanwhile, or if the fence is still up.
    session.page().title();
    if (status != HandoffStatus.DONE) {
      throw new AssertionError("A handoff ended as " + status);
    }
  }

  private void expect(int number, Object expected, @Nullable Object found) {
    if (!expected.equals(found)) {
      faults.add("Cycle " + number + " expected " + expected + " and found " + found);
    }
  }

  /** The browser is all that runs under the driver, which is this JVM's only child. */
  private void killBrowser() {
    List<ProcessHandle> browser =
        ProcessHandle.current().children().flatMap(ProcessHandle::descendants).toList();
    calmFrom = System.nanoTime() + AFTERMATH.toNanos();
    browser.forEach(ProcessHandle::destroyForcibly);
    if (!browser.isEmpty()) {
      count("kills");
    }
  }

  private static String kind(Throwable failure) {
    if (failure instanceof UsherException coded) {
      return coded.code().toString();
    }
    String text = failure.toString().replaceAll("\\s+", " ");
    return text.substring(0, Math.min(text.length(), 120));
  }

  private void count(String what) {
    tally.merge(what, 1, Integer::sum);
  }

  Map<String, Integer> tally() {
    return new TreeMap<>(tally);
  }

  List<String> faults() {
    return List.copyOf(faults);
  }
}
