package dev.usher.handoff;

import dev.usher.handoff.internal.admission.Admission;
import dev.usher.handoff.internal.admission.LeaseStatus;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerSeat;
import dev.usher.handoff.internal.view.ViewUpdate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Remembers what a page would have been sent. */
final class FakeViewer implements Viewer {
  final List<ViewUpdate> sights = new CopyOnWriteArrayList<>();
  volatile Admission admission;
  volatile LeaseStatus standing;
  volatile String farewell;

  ViewerSeat seat() {
    return (ViewerSeat) admission;
  }

  FakeViewer takeOver() {
    seat().takeOver();
    return this;
  }

  @Override
  public void show(ViewUpdate sight, Duration age) {
    sights.add(sight);
  }

  @Override
  public void update(LeaseStatus next) {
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
