package dev.usher.handoff;

import dev.usher.handoff.internal.door.Admission;
import dev.usher.handoff.internal.door.Seat;
import dev.usher.handoff.internal.door.Standing;
import dev.usher.handoff.internal.door.Viewer;
import dev.usher.handoff.internal.view.Sight;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Remembers what a page would have been sent. */
final class FakeViewer implements Viewer {
  final List<Sight> sights = new CopyOnWriteArrayList<>();
  volatile Admission admission;
  volatile Standing standing;
  volatile String farewell;

  Seat seat() {
    return (Seat) admission;
  }

  FakeViewer takeOver() {
    seat().takeOver();
    return this;
  }

  @Override
  public void show(Sight sight, Duration age) {
    sights.add(sight);
  }

  @Override
  public void update(Standing next) {
    standing = next;
  }

  @Override
  public void finish(HandoffStatus outcome, boolean pageKept) {
    farewell = outcome.toString();
  }

  @Override
  public void dismiss() {
    farewell = "dismissed";
  }
}
