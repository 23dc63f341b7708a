package dev.usher.handoff.internal.admission;

import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.view.ViewUpdate;
import java.time.Duration;

/** One open takeover page. No method blocks, or calls back into the viewer's seat. */
public interface Viewer {
  /** Shows something that was last known to be true some time ago. */
  void show(ViewUpdate sight, Duration age);

  void update(LeaseStatus standing);

  /** The handoff that the viewer's link was made for has ended. The viewer is disconnected. */
  void finish(HandoffStatus outcome, boolean pageKept);

  /** The viewer's link no longer admits them. The viewer is disconnected. */
  void dismiss();

  /** The surface or its client has ended, with no handoff open. The viewer is disconnected. */
  default void surfaceEnded() {
    dismiss();
  }
}
