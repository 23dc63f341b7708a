package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Library;
import dev.usher.internal.Threads;
import dev.usher.token.internal.flow.Outage;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Runs one piece of work at a time. Whoever comes meanwhile waits for it, and shares its failure.
 */
final class SingleFlight<T> {
  private final Executor executor;
  private @Nullable FutureTask<T> running;

  SingleFlight(Executor executor) {
    this.executor = executor;
  }

  /**
   * Does the work and returns its result, unless work is under way. Then it waits and returns
   * nothing, so that the caller looks again: that work has either succeeded or been given up.
   */
  Optional<T> lead(Callable<T> work, String doing) {
    FutureTask<T> own = new FutureTask<>(work);
    FutureTask<T> task = claim(own);
    boolean leads = task.equals(own);
    if (leads) {
      executor.execute(task);
    }
    try {
      T result = task.get();
      return leads ? Optional.of(result) : Optional.empty();
    } catch (InterruptedException e) {
      throw Threads.interrupted(doing, e);
    } catch (ExecutionException e) {
      if (!leads && e.getCause() instanceof UsherException failure && isLeadersOwn(failure)) {
        return Optional.empty();
      }
      throw shared(e, doing);
    }
  }

  private synchronized FutureTask<T> claim(FutureTask<T> own) {
    if (running == null || running.isDone()) {
      running = own;
    }
    return running;
  }

  /** Whether a failure befell only the caller whose work it was. */
  static boolean isLeadersOwn(UsherException failure) {
    return failure.code() == ErrorCode.INTERRUPTED || failure.code() == ErrorCode.SESSION_CLOSED;
  }

  /** Each waiter gets an exception of its own, with its own stack. */
  private static RuntimeException shared(ExecutionException failure, String doing) {
    Throwable cause = failure.getCause();
    if (cause instanceof Outage outage) {
      return new Outage(outage.code(), String.valueOf(outage.getMessage()));
    }
    if (cause instanceof UsherException coded) {
      return new UsherException(coded.code(), String.valueOf(coded.getMessage()), coded.getCause());
    }
    if (cause instanceof LinkageError unlinked) {
      return Library.explain(unlinked);
    }
    return cause instanceof RuntimeException bug
        ? bug
        : new IllegalStateException("Failed while " + doing, cause);
  }
}
