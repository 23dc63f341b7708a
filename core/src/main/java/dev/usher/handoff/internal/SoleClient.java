package dev.usher.handoff.internal;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a surface's links to one client at a time. A client knows only its own lease, so its
 * watchers would go on seeing the picture while a person typed through another client's link.
 */
final class SoleClient {
  private static final LoadingCache<SurfaceControl, SoleClient> BY_SURFACE =
      Caffeine.newBuilder().weakKeys().build(surface -> new SoleClient());

  /** Weak, since a stage refers to its surface. */
  private @Nullable WeakReference<Stage> latest;

  private SoleClient() {}

  /** Makes a link on a stage, unless another client's links to its surface are alive. */
  static <T> T link(Stage stage, Supplier<T> make) {
    return BY_SURFACE.get(stage.surface).claim(stage, make);
  }

  private synchronized <T> T claim(Stage stage, Supplier<T> make) {
    Stage other = latest == null ? null : latest.get();
    if (other != null && !other.equals(stage) && other.admitsAnyone()) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "Another HandoffClient has a link to %s. Use that client, or end its links first."
              .formatted(stage.surfaceId));
    }
    latest = new WeakReference<>(stage);
    return make.get();
  }
}
