package dev.usher.token.internal.cache;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.usher.internal.Threads;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A token manager's threads. None is started until there is work. */
final class LoginThreads implements Executor {
  private static final long UPKEEP_MILLIS = 200;

  /** A try during a shared pause only reads the store, so the longest delay can be short. */
  private static final RetryPolicy<Boolean> BACK_OFF =
      RetryPolicy.<Boolean>builder()
          .handleResult(true)
          .withBackoff(Duration.ofMillis(500), Duration.ofSeconds(4))
          .withJitter(0.25)
          .withMaxRetries(-1)
          .build();

  private final ExecutorService pool = Executors.newCachedThreadPool(Threads.named("login"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Threads.named("login-upkeep"), new ThreadPoolExecutor.DiscardPolicy());

  LoginThreads() {
    timer.setRemoveOnCancelPolicy(true);
  }

  @Override
  public void execute(Runnable task) {
    try {
      pool.execute(task);
    } catch (RejectedExecutionException closed) {
      // The call raced with close(). Others may already be waiting for this task.
      task.run();
    }
  }

  /** Runs a task in the background, and again after a growing delay for as long as it says so. */
  void retrying(BooleanSupplier wantsAnotherTry, Runnable afterwards) {
    var unused =
        Failsafe.with(BACK_OFF)
            .with(pool)
            .getAsync(wantsAnotherTry::getAsBoolean)
            .whenComplete((result, failure) -> afterwards.run());
  }

  /** Repeats a quick check. Unlike a timer set for the expiry, it outlasts a laptop's sleep. */
  Future<?> repeat(Runnable check) {
    return timer.scheduleWithFixedDelay(check, UPKEEP_MILLIS, UPKEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Lets work under way end first: a refresh that is cut off loses its rotated token. */
  void close(Duration grace) {
    timer.shutdownNow();
    pool.shutdown();
    try {
      if (!pool.awaitTermination(grace.toMillis(), TimeUnit.MILLISECONDS)) {
        pool.shutdownNow();
      }
    } catch (InterruptedException e) {
      pool.shutdownNow();
      Thread.currentThread().interrupt();
    }
  }
}
