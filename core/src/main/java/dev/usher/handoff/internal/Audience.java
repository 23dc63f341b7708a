package dev.usher.handoff.internal;

import dev.usher.handoff.internal.Broadcast.Access;
import dev.usher.handoff.internal.door.Standing;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The viewers of one surface: what each sees, and whose input gets through. The stage's lock guards
 * all but the gate, which has its own so that input never waits for the store.
 */
final class Audience {
  private static final int MAX_GUESTS = 8;

  private final SurfaceControl surface;
  private final List<Guest> guests = new ArrayList<>();
  private final AtomicBoolean active = new AtomicBoolean();
  private final Object gate = new Object();
  private Broadcast broadcast = new Broadcast();
  private @Nullable LiveView view;
  private @Nullable Guest driver;

  Audience(SurfaceControl surface) {
    this.surface = surface;
  }

  List<Guest> guests() {
    return List.copyOf(guests);
  }

  boolean isFull() {
    return guests.size() >= MAX_GUESTS;
  }

  /** Adds a guest, who sees nothing until {@link #follow}. The first starts the live view. */
  void add(Guest guest) {
    if (view == null) {
      broadcast = new Broadcast();
      view = surface.show(broadcast);
    }
    guests.add(guest);
  }

  void remove(Guest guest) {
    if (isDriver(guest)) {
      shutGate();
    }
    guests.remove(guest);
    broadcast.remove(guest.viewer);
    if (guests.isEmpty() && view != null) {
      view.close();
      view = null;
    }
  }

  /** Brings the gate, and what each guest knows and sees, into line with the lease. */
  void follow(Lease lease, Function<Guest, Standing> standing) {
    Guest holder = guests.stream().filter(each -> lease.isHeldBy(each.id)).findAny().orElse(null);
    Access others = lease.isTaken() ? Access.TABS : Access.PICTURE;
    setDriver(holder);
    for (Guest guest : guests) {
      guest.viewer.update(standing.apply(guest));
      broadcast.grant(guest.viewer, guest.equals(holder) ? Access.EVERYTHING : others);
    }
  }

  /** Once this returns, no one's input reaches the surface. */
  void shutGate() {
    setDriver(null);
  }

  void send(Guest guest, Input input) {
    synchronized (gate) {
      if (guest.equals(driver) && view != null) {
        active.set(true);
        view.send(input);
      }
    }
  }

  boolean isDriver(Guest guest) {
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

  private void setDriver(@Nullable Guest next) {
    synchronized (gate) {
      if (driver != null && !driver.equals(next) && view != null) {
        view.releaseHeld();
      }
      driver = next;
    }
  }
}
