package dev.usher.handoff.internal.control;

import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.admission.LeaseStatus;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.lease.Lease;
import dev.usher.handoff.internal.view.ViewUpdate;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A viewer who has no seat, and leaves with the first picture. */
public final class Thumbnail implements Viewer {
  private static final int LIMIT_SECONDS = 5;

  private final CompletableFuture<Optional<byte[]>> first = new CompletableFuture<>();

  private Thumbnail() {}

  /** A JPEG, unless none came in time or a person had control at any point meanwhile. */
  public static Optional<byte[]> take(LeaseController controller) {
    Thumbnail thumbnail = new Thumbnail();
    Lease before = SoleClient.link(controller, () -> controller.peek(thumbnail));
    try {
      return thumbnail
          .first
          .completeOnTimeout(Optional.empty(), LIMIT_SECONDS, TimeUnit.SECONDS)
          .join()
          .filter(jpeg -> controller.lease().equals(before));
    } finally {
      controller.stopPeeking(thumbnail);
    }
  }

  @Override
  public void show(ViewUpdate update, Duration age) {
    if (update instanceof ViewUpdate.Picture picture) {
      ByteBuffer jpeg = picture.jpeg().duplicate();
      byte[] bytes = new byte[jpeg.remaining()];
      jpeg.get(bytes);
      first.complete(Optional.of(bytes));
    } else if (update instanceof ViewUpdate.Desktop desktop && desktop.withheld()) {
      dismiss();
    }
  }

  @Override
  public void update(LeaseStatus status) {}

  @Override
  public void finish(HandoffStatus outcome, boolean pageKept) {}

  @Override
  public void dismiss() {
    first.complete(Optional.empty());
  }
}
