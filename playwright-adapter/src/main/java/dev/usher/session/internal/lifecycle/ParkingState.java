package dev.usher.session.internal.lifecycle;

import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.parking.ParkedSession.RememberedName;
import dev.usher.session.internal.parking.TabReading;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What parking needs to know of one live session. */
final class ParkingState {
  final Presence presence;

  /** Set from the time that the session came back until a tool has said so. */
  final AtomicBoolean reloadUntold = new AtomicBoolean();

  volatile String lineage = UUID.randomUUID().toString();
  volatile boolean resumed;
  volatile @Nullable RememberedName remembered;
  volatile boolean hasDownload;
  volatile Instant lastTry = Instant.EPOCH;

  ParkingState(ManagedSession session) {
    presence = new Presence(session);
  }

  /** Makes a new session the one that was parked. */
  void carryOn(String parkedLineage, @Nullable RememberedName site) {
    lineage = parkedLineage;
    remembered = site;
    resumed = true;
    reloadUntold.set(true);
  }

  void watch(SessionContext context) {
    hasDownload = false;
    context.control().onDownload(() -> hasDownload = true);
    TabReading.watchInput(context);
  }
}
