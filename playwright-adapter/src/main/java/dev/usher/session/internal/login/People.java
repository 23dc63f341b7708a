package dev.usher.session.internal.login;

import dev.usher.handoff.HandoffClient;
import dev.usher.share.ShareClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The ways that an open has of asking a person to log in.
 *
 * @param waiter hears of each request, and passes on a link that has reached no one
 * @param atWindow tells whoever is in front of a headed browser that they are needed
 */
public record People(
    @Nullable HandoffClient handoffs,
    @Nullable ShareClient sharing,
    @Nullable Consumer<PersonWait> waiter,
    @Nullable Runnable atWindow) {
  public static final People NOBODY = new People(null, null, null, null);

  public static People of(@Nullable HandoffClient handoffs, @Nullable ShareClient sharing) {
    return sharing == null && handoffs != null
        ? new People(handoffs, handoffs.sharing().orElse(null), null, null)
        : new People(handoffs, sharing, null, null);
  }

  /** These ways, and the other's where one is missing. */
  public People or(People other) {
    return new People(
        handoffs != null ? handoffs : other.handoffs,
        sharing != null ? sharing : other.sharing,
        waiter,
        atWindow);
  }

  /** Whether anyone can be sent a request. */
  public boolean takeRequests() {
    return handoffs != null || sharing != null;
  }

  public People telling(Consumer<PersonWait> listener) {
    return new People(handoffs, sharing, listener, atWindow);
  }

  public People atWindow(Runnable prompt) {
    return new People(handoffs, sharing, waiter, prompt);
  }

  /** The top of the ladder: a paired browser, then a takeover, then the window. */
  List<PersonRung> rungs(PersonRung.Open open) {
    List<PersonRung> rungs = new ArrayList<>();
    if (sharing != null) {
      rungs.add(new SharedLoginRung(open, sharing, waiter));
    }
    if (handoffs != null) {
      rungs.add(new TakeoverRung(open, handoffs, waiter));
    }
    if (atWindow != null) {
      rungs.add(new WindowRung(open, atWindow));
    }
    return rungs;
  }
}
