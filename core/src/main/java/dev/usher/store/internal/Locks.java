package dev.usher.store.internal;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Retries;
import dev.usher.internal.Threads;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Named locks across threads and processes. The OS and PostgreSQL grant a lock to a whole process
 * or connection, so threads first take turns here.
 */
abstract class Locks {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final String WAITING = "waiting for a lock in the store";
  private static final LoadingCache<Object, Semaphore> TURNS =
      Caffeine.newBuilder().weakValues().build(key -> new Semaphore(1, true));

  /** What the threads of this process that want this lock have in common. */
  abstract Object turnKey(String name);

  /** Takes the lock from other processes if it is free, and returns how to release it. */
  abstract Optional<Runnable> tryOnce(String name);

  /** Who has the lock now, in words. */
  abstract Optional<String> holder(String name);

  final StoreLock acquire(String name, Duration wait) {
    return tryAcquire(name, wait)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.TIMED_OUT,
                    "Waited %d s for the store's lock \"%s\", which %s holds. Try again when it is done, or end it if it is stuck."
                        .formatted(
                            wait.toSeconds(), name, holder(name).orElse("another process"))));
  }

  final Optional<StoreLock> tryAcquire(String name, Duration wait) {
    long deadline = System.nanoTime() + wait.toNanos();
    Semaphore turn = TURNS.get(turnKey(name));
    try {
      if (!turn.tryAcquire(wait.toNanos(), TimeUnit.NANOSECONDS)) {
        return Optional.empty();
      }
      Optional<Runnable> release = Optional.empty();
      try {
        release =
            Retries.poll(
                POLL, Duration.ofNanos(deadline - System.nanoTime()), WAITING, () -> tryOnce(name));
        return release.map(action -> once(action, turn));
      } finally {
        if (release.isEmpty()) {
          turn.release();
        }
      }
    } catch (InterruptedException e) {
      throw Threads.interrupted(WAITING, e);
    }
  }

  private static StoreLock once(Runnable release, Semaphore turn) {
    AtomicBoolean closed = new AtomicBoolean();
    return () -> {
      if (closed.compareAndSet(false, true)) {
        try {
          release.run();
        } finally {
          turn.release();
        }
      }
    };
  }
}
