package dev.usher.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.UsherException;
import dev.usher.handoff.internal.admission.ViewerSeat;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded walks of the real client through everything that an agent, a host and viewers can do. */
class LeaseInterleavingTest {
  private enum Step {
    ASK,
    WATCH,
    OPEN,
    TAKE,
    DROP,
    RECONNECT,
    HAND_BACK,
    DECLINE,
    CANCEL,
    FORCE,
    RENEW,
    WAIT,
    OUTAGE
  }

  private static final Set<Step> MAY_END_A_TAKEOVER =
      Set.of(Step.HAND_BACK, Step.DECLINE, Step.FORCE);

  private final FaultyClock clock = new FaultyClock();
  private final Set<HandoffStatus> reached = ConcurrentHashMap.newKeySet();
  @TempDir Path folder;

  @Test
  void agentAndPersonAreNeverInControlTogether() {
    try (HandoffRig rig = new HandoffRig(Store.builder().folder(folder).clock(clock).open())) {
      for (int seed = 0; seed < 100; seed++) {
        try (HandoffClient people = rig.builder().pace(Duration.ofHours(1)).build()) {
          Walk walk = new Walk(rig, people);
          Random random = new Random(seed);
          for (int turn = 0; turn < 80 && !walk.surface.closed.isDone(); turn++) {
            walk.checkedStep(random, "seed " + seed + ", turn " + turn);
          }
          clock.down = false;
        }
      }
    }

    assertThat(reached).as("what the walks covered").contains(HandoffStatus.values());
  }

  @Test
  void norWhenTheirStepsRaceOnSeveralThreads() {
    try (HandoffRig rig = new HandoffRig(Store.builder().folder(folder).clock(clock).open())) {
      Walk walk = new Walk(rig, rig.build(rig.builder().idleTimeout(Duration.ofDays(1))));
      List<CompletableFuture<Void>> threads =
          IntStream.range(0, 4)
              .mapToObj(
                  seed ->
                      CompletableFuture.runAsync(
                          () -> walk.race(new Random(seed)), task -> new Thread(task).start()))
              .toList();
      threads.forEach(CompletableFuture::join);

      assertThat(walk.surface.inputs).isNotEmpty();
      assertThat(walk.surface.violations).isEmpty();
    }
  }

  private final class Walk {
    final FakeSurface surface = new FakeSurface();
    final List<Secret> links = new CopyOnWriteArrayList<>();
    final List<FakeViewer> viewers = new CopyOnWriteArrayList<>();
    final HandoffRig rig;
    final HandoffClient people;

    Walk(HandoffRig rig, HandoffClient people) {
      this.rig = rig;
      this.people = people;
    }

    void checkedStep(Random random, String where) {
      Handoff before = people.findHandoff(surface).orElse(null);
      boolean wasTaken = before != null && before.status() != HandoffStatus.WAITING;
      boolean wasDown = clock.down;

      Step step = step(random);

      String what = where + ", " + step;
      HandoffStatus status = people.findHandoff(surface).map(Handoff::status).orElse(null);
      surface.inputs.clear();
      boolean active = random.nextBoolean();
      long holders = viewers.stream().filter(viewer -> viewer.seat().holds()).count();
      if (active) {
        viewers.forEach(viewer -> viewer.seat().send(OneClientFixture.CLICK));
        assertThat(surface.inputs).as(what).hasSize((int) holders);
      }
      assertThat(holders).as(what).isEqualTo(status == HandoffStatus.HUMAN ? 1 : 0);
      assertThat(surface.violations).as(what).isEmpty();
      assertThat(surface.fenced).as(what).isEqualTo(status != null || surface.closed.isDone());
      if (wasDown) {
        assertThat(surface.fenced).as(what).isEqualTo(before != null);
      }
      if (wasTaken && !MAY_END_A_TAKEOVER.contains(step)) {
        assertThat(surface.fenced).as(what).isTrue();
      }
      if (before != null) {
        reached.add(before.status());
      }
    }

    void race(Random random) {
      for (int turn = 0; turn < 600; turn++) {
        step(random);
        viewers.forEach(viewer -> viewer.seat().send(OneClientFixture.CLICK));
      }
    }

    Step step(Random random) {
      Step step = Step.values()[random.nextInt(Step.values().length)];
      try {
        take(step, random);
      } catch (UsherException refused) {
        assertThat(refused.code().toString())
            .isIn("conflict", "human_has_control", "store_unavailable", "session_closed");
      }
      return step;
    }

    private void take(Step step, Random random) {
      Consumer<Consumer<ViewerSeat>> someone =
          act -> recent(viewers, random, v -> act.accept(v.seat()));
      switch (step) {
        case ASK -> links.add(people.takeover(surface, "Pay").link().orElseThrow());
        case WATCH -> links.add(people.watchAllowingTakeover(surface).link());
        case OPEN -> recent(links, random, link -> seat(rig.open(link)));
        case TAKE -> someone.accept(ViewerSeat::takeOver);
        case DROP -> someone.accept(ViewerSeat::leave);
        case RECONNECT ->
            recent(
                viewers,
                random,
                old -> recent(links, random, l -> seat(rig.open(l, null, old.standing.ticket()))));
        case HAND_BACK -> someone.accept(ViewerSeat::handBack);
        case DECLINE -> someone.accept(ViewerSeat::decline);
        case CANCEL -> people.findHandoff(surface).ifPresent(Handoff::cancel);
        case FORCE -> people.findHandoff(surface).ifPresent(Handoff::forceRelease);
        case RENEW ->
            people.findHandoff(surface).flatMap(open -> open.renewLink().link()).map(links::add);
        case WAIT -> clock.time.advance(Duration.ofMinutes(random.nextInt(4) == 0 ? 31 : 2));
        case OUTAGE -> clock.down = random.nextInt(4) == 0;
      }
    }

    private void seat(FakeViewer viewer) {
      if (viewer.admission instanceof ViewerSeat) {
        viewers.add(viewer);
      }
    }

    private <T> void recent(List<T> all, Random random, Consumer<T> action) {
      int index = all.size() - 1 - random.nextInt(2);
      if (index >= 0) {
        action.accept(all.get(index));
      }
    }
  }
}
