package dev.usher.handoff.internal.door;

import dev.usher.handoff.internal.Registration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What a link host hides in its {@code wiring()}: the doors of the clients that use it. */
public final class Lobby implements Door {
  private final List<Door> doors = new CopyOnWriteArrayList<>();

  public Registration add(Door door) {
    doors.add(door);
    return () -> doors.remove(door);
  }

  @Override
  public Admission enter(Credentials credentials, Viewer viewer) {
    for (Door door : doors) {
      Admission admission = door.enter(credentials, viewer);
      if (admission != Refusal.UNKNOWN) {
        return admission;
      }
    }
    return Refusal.UNKNOWN;
  }
}
