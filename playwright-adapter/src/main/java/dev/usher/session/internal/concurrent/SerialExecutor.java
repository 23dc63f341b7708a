package dev.usher.session.internal.concurrent;

import dev.usher.UsherException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs tasks one at a time, in order, and holds no thread while it has none. */
public final class SerialExecutor implements Executor {
  private static final Logger LOG = LoggerFactory.getLogger(SerialExecutor.class);
  private static final Duration FLUSHING = Duration.ofSeconds(10);

  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private volatile @Nullable Thread worker;

  @Override
  public synchronized void execute(Runnable task) {
    tasks.add(task);
    if (tasks.size() == 1) {
      Futures.CALLBACKS.execute(this::drain);
    }
  }

  /**
   * Waits, for a bounded time, for the tasks queued so far. From one of them it returns at once.
   */
  public void flush() {
    if (!Thread.currentThread().equals(worker) && backlog() > 0) {
      Futures.settles(CompletableFuture.runAsync(() -> {}, this), FLUSHING);
    }
  }

  /** How many tasks are running or waiting. */
  public synchronized int backlog() {
    return tasks.size();
  }

  private void drain() {
    for (Runnable task = first(); task != null; task = next()) {
      worker = Thread.currentThread();
      try {
        task.run();
      } catch (UsherException e) {
        LOG.debug("A browser task ended with {}", e.code());
      } catch (RuntimeException | AssertionError e) {
        // The message could quote the page, so only the place is logged.
        LOG.warn(
            "A browser task threw {} at {}", e.getClass().getName(), List.of(e.getStackTrace()));
      }
      worker = null;
    }
  }

  private synchronized @Nullable Runnable first() {
    return tasks.peek();
  }

  /** A task stays queued while it runs, which is how {@link #execute} knows to start no thread. */
  private synchronized @Nullable Runnable next() {
    tasks.remove();
    return tasks.peek();
  }
}
