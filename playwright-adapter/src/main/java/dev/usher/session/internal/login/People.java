package dev.usher.session.internal.login;

import dev.usher.handoff.HandoffClient;
import dev.usher.share.ShareClient;
import org.jspecify.annotations.Nullable;

/** The ways that a manager has of asking a person to log in. */
public record People(@Nullable HandoffClient handoffs, @Nullable ShareClient sharing) {
  public static People of(@Nullable HandoffClient handoffs, @Nullable ShareClient sharing) {
    return sharing == null && handoffs != null
        ? new People(handoffs, handoffs.sharing().orElse(null))
        : new People(handoffs, sharing);
  }

  boolean isNobody() {
    return handoffs == null && sharing == null;
  }
}
