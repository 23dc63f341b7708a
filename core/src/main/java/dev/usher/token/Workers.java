package dev.usher.token;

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

/** A token manager's threads. None is started until there is work. */
final class Workers implements Executor {
  private static final long UPKEEP_MILLIS = 200;

  private final ExecutorService pool = Executors.newCachedThreadPool(Threads.named("login"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Threads.named("login-upkeep"), new ThreadPoolExecutor.DiscardPolicy());

  Workers() {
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
