package dev.usher.handoff.internal;

import dev.usher.handoff.internal.door.Viewer;
import dev.usher.handoff.internal.view.Sight;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Passes what a surface shows to the viewers who may see it, and catches newcomers up. It has its
 * own lock and never calls the surface, so the surface may call it while holding any lock.
 */
final class Broadcast implements Consumer<Sight> {
  /** What a viewer sees. Each level includes those before it. */
  enum Access {
    TABS,
    PICTURE,
    EVERYTHING
  }

  private final Map<Viewer, Access> viewers = new HashMap<>();
  private final Map<Class<?>, Sight> latest = new LinkedHashMap<>();
  private long pictureTrueAt;

  @Override
  public synchronized void accept(Sight sight) {
    if (sight instanceof Sight.Picture || sight instanceof Sight.Pulse) {
      pictureTrueAt = System.nanoTime();
    }
    if (!(sight instanceof Sight.Pulse || sight instanceof Sight.Notice)) {
      latest.put(sight instanceof Sight.Prompt ? Sight.Prompt.class : sight.getClass(), sight);
    }
    viewers.forEach(
        (viewer, access) -> {
          if (allows(access, sight)) {
            viewer.show(sight, Duration.ZERO);
          }
        });
  }

  synchronized void grant(Viewer viewer, Access access) {
    Access before = viewers.put(viewer, access);
    Duration age = Duration.ofNanos(System.nanoTime() - pictureTrueAt);
    for (Sight sight : latest.values()) {
      if (allows(access, sight) && (before == null || !allows(before, sight))) {
        viewer.show(sight, sight instanceof Sight.Picture ? age : Duration.ZERO);
      }
    }
  }

  synchronized void remove(Viewer viewer) {
    viewers.remove(viewer);
  }

  private static boolean allows(Access access, Sight sight) {
    return switch (access) {
      case TABS -> sight instanceof Sight.Tabs || sight instanceof Sight.Desktop;
      case PICTURE ->
          allows(Access.TABS, sight)
              || sight instanceof Sight.Picture
              || sight instanceof Sight.Pulse;
      case EVERYTHING -> true;
    };
  }
}
