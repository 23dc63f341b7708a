package dev.usher.handoff.internal.stored;

import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.HandoffOutcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A handoff as the store has it.
 *
 * @param wanted the ending that another process has asked the owner for
 * @param outcome null while it is open
 */
public record HandoffRow(
    String id,
    String surfaceId,
    HandoffStatus status,
    Instant expiresAt,
    @Nullable Ending wanted,
    @Nullable HandoffOutcome outcome) {

  boolean isTaken() {
    return status == HandoffStatus.HUMAN || status == HandoffStatus.INTERRUPTED;
  }
}
