package dev.usher.gateway.internal.takeover;

import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.admission.LeaseStatus;
import dev.usher.handoff.internal.admission.LeaseStatus.Control;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.admission.ViewerSeat;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.handoff.internal.view.VncScreen;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A viewer's page, and for a desktop also its one VNC connection, which lasts only while the viewer
 * is seated and may see the picture. For a browser session this adds nothing.
 */
final class DesktopViewer implements Viewer {
  private final Outbox outbox;
  private @Nullable VncScreen screen;
  private VncScreen.@Nullable Connection connection;
  private boolean withheld = true;
  private boolean gone;

  DesktopViewer(Outbox outbox) {
    this.outbox = outbox;
  }

  @Override
  public void show(ViewUpdate sight, Duration age) {
    if (sight instanceof ViewUpdate.Desktop desktop) {
      synchronized (this) {
        screen = desktop.screen();
      }
      outbox.desktop(desktop.bot(), desktop.withheld());
    } else {
      outbox.show(sight, age);
    }
  }

  @Override
  public void update(LeaseStatus standing) {
    synchronized (this) {
      withheld = standing.control() == Control.OTHER || standing.control() == Control.INTERRUPTED;
      if (withheld) {
        disconnect();
      }
    }
    outbox.update(standing);
  }

  @Override
  public void finish(HandoffStatus outcome, boolean pageKept) {
    end();
    outbox.finish(outcome, pageKept);
  }

  @Override
  public void dismiss() {
    end();
    outbox.dismiss();
  }

  @Override
  public void surfaceEnded() {
    end();
    outbox.refuse(ViewerRefusal.CLOSED);
  }

  /** Connects the viewer's noVNC, in place of any earlier connection. */
  synchronized VncScreen.Connection connect(ViewerSeat seat, VncScreen.Peer peer)
      throws IOException {
    if (gone || withheld || screen == null) {
      throw new IOException("This viewer has no desktop to see");
    }
    disconnect();
    connection = screen.connect(seat::send, peer);
    return connection;
  }

  synchronized void end() {
    gone = true;
    disconnect();
  }

  private void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
  }
}
