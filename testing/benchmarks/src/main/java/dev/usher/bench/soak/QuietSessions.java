package dev.usher.bench.soak;

import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.BenchResources;
import dev.usher.bench.subject.Usher;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Sessions that do ordinary things while something else goes wrong, and must not notice it. */
final class QuietSessions implements AutoCloseable {
  private static final String LOAD_FRAME = BenchResources.text("load-frame.page.js");
  private static final int PAUSE_MILLIS = 400;

  private final List<Session> sessions;
  private final HandoffClient people;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<String> failures = new ConcurrentLinkedQueue<>();
  private volatile boolean working;

  QuietSessions(Usher usher, HandoffClient people, int count) {
    this.people = people;
    sessions = IntStream.range(0, count).mapToObj(unused -> usher.openAs("alice")).toList();
  }

  /**
   * How long each of their calls took meanwhile. A person takes over the first, again and again.
   */
  Series during(String name, Work trouble) throws Exception {
    Queue<Double> millis = new ConcurrentLinkedQueue<>();
    List<Future<?>> loops = new ArrayList<>();
    working = true;
    for (int i = 0; i < sessions.size(); i++) {
      int number = i;
      loops.add(threads.submit(() -> work(name, number, millis)));
    }
    try {
      trouble.run();
    } finally {
      working = false;
      for (Future<?> loop : loops) {
        loop.get();
      }
    }
    return new Series(name, "ms", List.copyOf(millis));
  }

  private void work(String name, int number, Queue<Double> millis) {
    Session session = sessions.get(number);
    try {
      Thread.sleep((long) PAUSE_MILLIS * number / sessions.size());
      for (int turn = number; working; turn++) {
        int kind = turn;
        if (number == 0 && turn % 5 == 0) {
          Cycles.takeOver(people, session);
        } else {
          millis.add(Work.millis(() -> call(session, kind)));
        }
        Thread.sleep(PAUSE_MILLIS);
      }
    } catch (Exception | AssertionError e) {
      failures.add("Beside " + name + ", a quiet session failed: " + e);
    }
  }

  private static void call(Session session, int turn) {
    switch (turn % 20) {
      case 1 -> session.page().evaluate(LOAD_FRAME);
      case 11 -> session.page().click("#user");
      default -> {
        if (!"alice".equals(session.page().textContent("#user"))) {
          throw new AssertionError("The page lost its user");
        }
      }
    }
  }

  List<String> failures() {
    return List.copyOf(failures);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    sessions.forEach(Session::close);
  }
}
