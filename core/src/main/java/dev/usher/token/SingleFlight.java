package dev.usher.token;

import dev.usher.UsherException;
import dev.usher.internal.Threads;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Runs one piece of work at a time. Whoever comes meanwhile shares its result or its failure. */
final class SingleFlight<T> {
  /** A claim on a result. The leader is the caller whose work it is. */
  record Ticket<T>(Future<T> result, boolean isLeader) {
    T await(String doing) {
      try {
        return result.get();
      } catch (InterruptedException e) {
        throw Threads.interrupted(doing, e);
      } catch (ExecutionException e) {
        if (e.getCause() instanceof UsherException shared) {
          // Each waiter gets an exception of its own, with its own stack.
          throw new UsherException(
              shared.code(), String.valueOf(shared.getMessage()), shared.getCause());
        }
        if (e.getCause() instanceof RuntimeException bug) {
          throw bug;
        }
        throw new IllegalStateException("Failed while " + doing, e.getCause());
      }
    }
  }

  private final Executor executor;
  private @Nullable FutureTask<T> running;

  SingleFlight(Executor executor) {
    this.executor = executor;
  }

  /** Joins the work under way, or starts this. */
  Ticket<T> join(Callable<T> work) {
    FutureTask<T> task;
    synchronized (this) {
      if (running != null && !running.isDone()) {
        return new Ticket<>(running, false);
      }
      task = new FutureTask<>(work);
      running = task;
    }
    executor.execute(task);
    return new Ticket<>(task, true);
  }
}
