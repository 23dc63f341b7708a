package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.protocol.BrowserHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * How long one input holds up the next. Inputs reach a page by different roads, so each waits until
 * the page has taken the one before, or they could change places.
 */
final class Pacing {
  static final Duration LIMIT = Duration.ofMinutes(1);

  private static final Duration POLL = Duration.ofMillis(20);

  private final BrowserHandle browser;
  private final AtomicInteger hurries = new AtomicInteger();

  /** The last call that was given up on. While it is unanswered, the page is still stuck. */
  private volatile CompletableFuture<?> overdue = completedFuture(null);

  Pacing(BrowserHandle browser) {
    this.browser = browser;
  }

  /** Something is queued that must not wait for a stuck page, such as Reload or Hand back. */
  void hurry() {
    hurries.incrementAndGet();
  }

  /** Undoes one {@link #hurry}. */
  void relax() {
    hurries.decrementAndGet();
  }

  /**
   * Waits for a call to a page, and gives its result if it has one by then. A call that opens a
   * dialog ends only when later input answers it, so that one is not waited for.
   */
  <T> Optional<T> settle(CompletableFuture<T> call) {
    return await(call, true);
  }

  /** As {@link #settle}, whatever the hurry. */
  void finish(CompletableFuture<?> call) {
    await(call, false);
  }

  private <T> Optional<T> await(CompletableFuture<T> call, boolean mayHurry) {
    for (Duration waited = POLL; !Futures.settles(call, POLL); waited = waited.plus(POLL)) {
      boolean stuck = waited.compareTo(LiveFrames.PATIENCE) > 0 || !overdue.isDone();
      if ((stuck && mayHurry && hurries.get() > 0) || waited.compareTo(LIMIT) > 0) {
        overdue = call;
        return Optional.empty();
      }
      if (!browser.openDialogs().isEmpty()) {
        return Optional.empty();
      }
    }
    return call.isCompletedExceptionally() ? Optional.empty() : Optional.ofNullable(call.join());
  }

  /** Waits for a call that no input is queued behind, or that does not need the page's thread. */
  void settleSoon(CompletableFuture<?> call) {
    hurry();
    try {
      settle(call);
    } finally {
      relax();
    }
  }
}
