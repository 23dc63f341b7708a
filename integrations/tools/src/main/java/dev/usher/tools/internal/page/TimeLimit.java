package dev.usher.tools.internal.page;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds a call for which Playwright has no timeout. A session gives up a call when its thread is
 * interrupted, and drops the reply if one comes later.
 */
public final class TimeLimit {
  private TimeLimit() {}

  public static void run(Duration limit, Runnable call) {
    get(
        limit,
        () -> {
          call.run();
          return true;
        });
  }

  public static <T extends @Nullable Object> T get(Duration limit, Supplier<T> call) {
    Thread caller = Thread.currentThread();
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    CompletableFuture<Void> alarm =
        late.completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
            .thenAccept(
                overdue -> {
                  if (overdue) {
                    caller.interrupt();
                  }
                });
    try {
      return call.get();
    } catch (UsherException e) {
      throw e.code() == ErrorCode.INTERRUPTED && late.isDone() ? timedOut(limit) : e;
    } finally {
      if (!late.complete(false)) {
        // The alarm's interrupt must not reach whatever this thread does next.
        alarm.join();
        Thread.interrupted();
      }
    }
  }

  private static UsherException timedOut(Duration limit) {
    return new UsherException(
        ErrorCode.TIMED_OUT,
        "The page did not answer within "
            + limit.toMillis()
            + " ms, and what you asked for may still happen. Call browser_snapshot. If that times"
            + " out too, the page is stuck: call session_close, then session_open.");
  }
}
