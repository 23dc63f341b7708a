package dev.usher.internal;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.RetryPolicyBuilder;
import dev.failsafe.function.CheckedSupplier;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Runs Failsafe's policies on the calling thread, where an interrupt becomes {@code interrupted}.
 */
public final class Retries {
  private Retries() {}

  /**
   * The work's last result or failure. A checked failure comes in a {@link FailsafeException}.
   *
   * @param doing completes "Interrupted while"
   */
  public static <T> T get(RetryPolicy<T> policy, String doing, CheckedSupplier<T> work) {
    try {
      return Failsafe.with(policy).get(work);
    } catch (FailsafeException e) {
      throw e.getCause() instanceof InterruptedException interrupt
          ? Threads.interrupted(doing, interrupt)
          : e;
    }
  }

  /**
   * Looks until something is found or the limit has passed, and at least once. A failure ends it.
   */
  public static <T> Optional<T> poll(
      Duration pause, Duration limit, String doing, Supplier<Optional<T>> look) {
    RetryPolicyBuilder<Optional<T>> policy =
        RetryPolicy.<Optional<T>>builder()
            .handleIf((found, failure) -> failure == null && found.isEmpty())
            .withDelay(pause);
    // Failsafe refuses a limit that leaves no room for a pause.
    return limit.compareTo(pause) > 0
        ? get(policy.withMaxRetries(-1).withMaxDuration(limit).build(), doing, look::get)
        : look.get();
  }

  /** Whether a condition comes to hold within the limit. */
  public static boolean until(
      Duration pause, Duration limit, String doing, BooleanSupplier condition) {
    return poll(
            pause, limit, doing, () -> Optional.of(condition.getAsBoolean()).filter(holds -> holds))
        .isPresent();
  }
}
