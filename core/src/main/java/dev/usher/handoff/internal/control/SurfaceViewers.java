package dev.usher.handoff.internal.control;

import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.admission.LeaseStatus;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.control.ViewFanOut.Access;
import dev.usher.handoff.internal.lease.Lease;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The viewers of one surface: what each sees, and whose input gets through. The controller's lock
 * guards all but the gate, which has its own so that input never waits for the store.
 */
final class SurfaceViewers {
  private static final int MAX_GUESTS = 8;

  private final SurfaceControl surface;
  private final List<LinkSeat> guests = new ArrayList<>();
  private final Set<Viewer> peeking = new HashSet<>();
  private final AtomicBoolean active = new AtomicBoolean();
  private final Object gate = new Object();
  private ViewFanOut broadcast = new ViewFanOut();
  private @Nullable LiveView view;
  private @Nullable LinkSeat driver;

  SurfaceViewers(SurfaceControl surface) {
    this.surface = surface;
  }

  List<LinkSeat> guests() {
    return List.copyOf(guests);
  }

  boolean isFull() {
    return guests.size() >= MAX_GUESTS;
  }

  /** Adds a guest, who sees nothing until {@link #follow}. The first starts the live view. */
  void add(LinkSeat guest) {
    startView();
    guests.add(guest);
  }

  /** Shows the picture to a viewer with no seat, who must discard it if the lease has changed. */
  void peek(Viewer viewer) {
    startView();
    peeking.add(viewer);
    broadcast.grant(viewer, Access.PICTURE);
  }

  void stopPeeking(Viewer viewer) {
    peeking.remove(viewer);
    stopShowing(viewer);
  }

  private void startView() {
    if (view == null) {
      broadcast = new ViewFanOut();
      view = surface.show(broadcast);
    }
  }

  void remove(LinkSeat guest) {
    if (isDriver(guest)) {
      shutGate();
    }
    guests.remove(guest);
    stopShowing(guest.viewer);
  }

  private void stopShowing(Viewer viewer) {
    broadcast.remove(viewer);
    if (guests.isEmpty() && peeking.isEmpty() && view != null) {
      view.close();
      view = null;
    }
  }

  /** Brings the gate, and what each guest knows and sees, into line with the lease. */
  void follow(Lease lease, Function<LinkSeat, LeaseStatus> standing) {
    LinkSeat holder =
        guests.stream().filter(each -> lease.isHeldBy(each.id)).findAny().orElse(null);
    Access others = lease.isTaken() ? Access.TABS : Access.PICTURE;
    setDriver(holder);
    for (LinkSeat guest : guests) {
      guest.viewer.update(standing.apply(guest));
      broadcast.grant(guest.viewer, guest.equals(holder) ? Access.EVERYTHING : others);
    }
  }

  void updateWatchers(Function<LinkSeat, LeaseStatus> standing) {
    guests.stream()
        .filter(guest -> !isDriver(guest))
        .forEach(guest -> guest.viewer.update(standing.apply(guest)));
  }

  /** Once this returns, no one's input reaches the surface. */
  void shutGate() {
    setDriver(null);
  }

  void send(LinkSeat guest, Input input) {
    synchronized (gate) {
      if (guest.equals(driver) && view != null) {
        active.set(true);
        view.send(input);
      }
    }
  }

  boolean isDriver(LinkSeat guest) {
    synchronized (gate) {
      return guest.equals(driver);
    }
  }

  void noteActivity() {
    active.set(true);
  }

  /** Whether the holder has done anything since this was last asked. */
  boolean takeActivity() {
    return active.getAndSet(false);
  }

  private void setDriver(@Nullable LinkSeat next) {
    synchronized (gate) {
      if (driver != null && !driver.equals(next) && view != null) {
        view.releaseHeld();
      }
      driver = next;
    }
  }
}
