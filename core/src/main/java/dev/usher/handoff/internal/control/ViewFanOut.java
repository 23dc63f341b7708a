package dev.usher.handoff.internal.control;

import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.view.ViewUpdate;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Passes what a surface shows to the viewers who may see it, and catches newcomers up. It has its
 * own lock and never calls the surface, so the surface may call it while holding any lock.
 */
final class ViewFanOut implements Consumer<ViewUpdate> {
  /** What a viewer sees. Each level includes those before it. */
  enum Access {
    TABS,
    PICTURE,
    EVERYTHING
  }

  private final Map<Viewer, Access> viewers = new HashMap<>();
  private final Map<Class<?>, ViewUpdate> latest = new LinkedHashMap<>();
  private long pictureTrueAt;

  @Override
  public synchronized void accept(ViewUpdate sight) {
    if (sight instanceof ViewUpdate.Picture || sight instanceof ViewUpdate.Pulse) {
      pictureTrueAt = System.nanoTime();
    }
    if (!(sight instanceof ViewUpdate.Pulse
        || sight instanceof ViewUpdate.Notice
        || sight instanceof ViewUpdate.Copied)) {
      latest.put(
          sight instanceof ViewUpdate.Prompt ? ViewUpdate.Prompt.class : sight.getClass(), sight);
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
    for (ViewUpdate sight : latest.values()) {
      if (allows(access, sight) && (before == null || !allows(before, sight))) {
        viewer.show(sight, sight instanceof ViewUpdate.Picture ? age : Duration.ZERO);
      }
    }
  }

  synchronized void remove(Viewer viewer) {
    viewers.remove(viewer);
  }

  private static boolean allows(Access access, ViewUpdate sight) {
    return switch (access) {
      case TABS ->
          sight instanceof ViewUpdate.Tabs
              || sight instanceof ViewUpdate.Desktop
              || sight instanceof ViewUpdate.Question;
      case PICTURE ->
          allows(Access.TABS, sight)
              || sight instanceof ViewUpdate.Picture
              || sight instanceof ViewUpdate.Pulse;
      case EVERYTHING -> true;
    };
  }
}
