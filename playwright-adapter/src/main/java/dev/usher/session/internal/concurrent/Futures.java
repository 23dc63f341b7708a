package dev.usher.session.internal.concurrent;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Bounded waits on calls to the driver. */
public final class Futures {
  private static final Logger LOG = LoggerFactory.getLogger(Futures.class);

  /** Runs callbacks, so that the thread which reads from the driver never runs foreign code. */
  public static final Executor CALLBACKS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          5,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Threads.named("browser"));

  private Futures() {}

  /**
   * Waits for a result.
   *
   * @param doing completes "Timed out while ..."
   */
  public static <T> T await(Future<T> future, Duration limit, String doing) {
    try {
      return future.get(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      throw Threads.interrupted(doing, e);
    } catch (TimeoutException e) {
      throw new UsherException(ErrorCode.TIMED_OUT, "Timed out while " + doing + ".", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UsherException failure) {
        throw failure;
      }
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE, "Failed while " + doing + ".", e.getCause());
    }
  }

  /** Waits for a call that is allowed to fail, and says whether it ended, either way, in time. */
  public static boolean settles(Future<?> future, Duration limit) {
    try {
      future.get(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      LOG.trace("A browser call that may fail did so: {}", e.getClass().getSimpleName());
    }
    return future.isDone();
  }

  /** Marks a call whose outcome changes nothing, as when its page may have closed. */
  public static void ignore(Future<?> future) {}

  /** Ends when all have ended, and fails if any did. */
  public static CompletableFuture<Void> all(Collection<? extends CompletableFuture<?>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
  }
}
