package dev.usher.handoff.internal.lease;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client's background work. No task waits for another, and a failed one is simply repeated. */
public final class BackgroundTasks implements Executor {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundTasks.class);
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("handoff-timer"));
  private final ExecutorService workers = Executors.newCachedThreadPool(Threads.named("handoff"));
  private final Set<Object> underWay = ConcurrentHashMap.newKeySet();

  @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged, and closing ends it.
  public void every(Duration pace, Runnable task) {
    timer.scheduleWithFixedDelay(
        () -> attempt(task), pace.toMillis(), pace.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Starts a task, unless the last one for the same subject is still under way. */
  public void once(Object subject, Runnable task) {
    if (underWay.add(subject)) {
      execute(
          () -> {
            try {
              attempt(task);
            } finally {
              underWay.remove(subject);
            }
          });
    }
  }

  @Override
  public void execute(Runnable task) {
    try {
      workers.execute(task);
    } catch (RejectedExecutionException e) {
      LOG.debug("A chore was dropped, as its client has closed");
    }
  }

  public static void attempt(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException e) {
      if (e instanceof UsherException known && known.code() == ErrorCode.STORE_UNAVAILABLE) {
        LOG.debug("Handoffs are waiting for the store", e);
      } else {
        LOG.warn("A handoff's upkeep failed", e);
      }
    }
  }

  public void close() {
    timer.shutdown();
    workers.shutdown();
    try {
      if (!workers.awaitTermination(TIME_TO_FINISH.toMillis(), TimeUnit.MILLISECONDS)) {
        LOG.warn("An outcome handler or the store is still busy as the HandoffClient closes");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
