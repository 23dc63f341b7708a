package dev.usher.handoff.internal.control;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.SurfaceControl;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a surface's links to one client at a time. A client knows only its own lease, so its
 * watchers would go on seeing the picture while a person typed through another client's link.
 */
public final class SoleClient {
  private static final LoadingCache<SurfaceControl, SoleClient> BY_SURFACE =
      Caffeine.newBuilder().weakKeys().build(surface -> new SoleClient());

  /** Weak, since a controller refers to its surface. */
  private @Nullable WeakReference<LeaseController> latest;

  private SoleClient() {}

  /** Makes a link on a controller, unless another client's links to its surface are alive. */
  public static <T> T link(LeaseController controller, Supplier<T> make) {
    return BY_SURFACE.get(controller.surface).claim(controller, make);
  }

  private synchronized <T> T claim(LeaseController controller, Supplier<T> make) {
    LeaseController other = latest == null ? null : latest.get();
    if (other != null && !other.equals(controller) && other.admitsAnyone()) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "Another HandoffClient has a link to %s. Use that client, or end its links first."
              .formatted(controller.surfaceId));
    }
    latest = new WeakReference<>(controller);
    return make.get();
  }
}
