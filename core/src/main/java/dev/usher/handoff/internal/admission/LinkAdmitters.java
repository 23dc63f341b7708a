package dev.usher.handoff.internal.admission;

import dev.usher.Registration;
import dev.usher.UsherException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;

/** What a link host hides in its {@code wiring()}: the doors of the clients that use it. */
public final class LinkAdmitters implements LinkAdmitter {
  private final List<LinkAdmitter> doors = new CopyOnWriteArrayList<>();
  private final @Nullable URI nodeUrl;

  public LinkAdmitters() {
    this(null);
  }

  public LinkAdmitters(@Nullable URI nodeUrl) {
    this.nodeUrl = nodeUrl;
  }

  /** Where other gateways reach this one, if it is in a cluster. */
  public @Nullable URI nodeUrl() {
    return nodeUrl;
  }

  public Registration add(LinkAdmitter door) {
    doors.add(door);
    return () -> doors.remove(door);
  }

  @Override
  public Admission enter(Credentials credentials, Viewer viewer) {
    for (LinkAdmitter door : doors) {
      Admission admission = door.enter(credentials, viewer);
      if (admission != ViewerRefusal.UNKNOWN) {
        return admission;
      }
    }
    try {
      return doors.stream()
          .<Admission>flatMap(door -> door.recall(credentials.token()).stream())
          .findFirst()
          .orElse(ViewerRefusal.UNKNOWN);
    } catch (UsherException e) {
      return ViewerRefusal.UNAVAILABLE;
    }
  }
}
