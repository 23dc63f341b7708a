package dev.usher.handoff.internal.door;

import dev.usher.internal.Registration;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What a link host hides in its {@code wiring()}: the doors of the clients that use it. */
public final class Lobby implements Door {
  private final List<Door> doors = new CopyOnWriteArrayList<>();
  private final @Nullable URI nodeUrl;

  public Lobby() {
    this(null);
  }

  public Lobby(@Nullable URI nodeUrl) {
    this.nodeUrl = nodeUrl;
  }

  /** Where other gateways reach this one, if it is in a cluster. */
  public @Nullable URI nodeUrl() {
    return nodeUrl;
  }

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
