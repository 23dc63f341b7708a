package dev.usher.session.internal.lifecycle;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.token.Env;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A manager's sessions that are opened ahead, by what an open must ask for to get one. */
public final class AheadPools implements AutoCloseable {
  private static final int MOST_SESSIONS = 20;

  private final Map<AheadPool.Start, AheadPool> pools = new ConcurrentHashMap<>();

  /** Starts a pool, unless there is one for that start. */
  public AheadPool add(
      AheadPool.Start start,
      AheadPool.Limits limits,
      ManagerScope shared,
      Consumer<ManagedSession> logIn) {
    require(
        limits.count() >= 1 && limits.count() <= MOST_SESSIONS,
        "From 1 to " + MOST_SESSIONS + " sessions can be opened ahead.");
    require(
        limits.maxAge().toSeconds() >= 1,
        "A session opened ahead must be kept for a second or more.");
    require(
        start.settings().id() == null && start.settings().traceFile() == null,
        "Sessions opened ahead cannot all have one id or one trace file. Leave those out.");
    return pools.compute(
        start,
        (same, known) -> {
          if (known != null && !known.isClosed()) {
            return known;
          }
          AheadPool pool = new AheadPool(start, limits, shared, logIn);
          pool.resume();
          return pool;
        });
  }

  /**
   * A waiting session for this start, which is then the caller's.
   *
   * @param audit brings the cache up to date with what open pages have done to the login
   */
  public Optional<ManagedSession> take(AheadPool.Start start, Runnable audit) {
    AheadPool pool = pools.get(start);
    if (pool == null || pool.ready() == 0) {
      return Optional.empty();
    }
    audit.run();
    return pool.take();
  }

  /** An open has worked, so its pool fills again. */
  public void opened(AheadPool.Start start) {
    Optional.ofNullable(pools.get(start)).ifPresent(AheadPool::resume);
  }

  /** A session has sent this request, or has had its answer. */
  void noteRequest(String method, String url) {
    if (!pools.isEmpty() && !method.matches("GET|HEAD|OPTIONS")) {
      Origin.parse(url).ifPresent(this::noteWrite);
    }
  }

  void noteWrite(Origin origin) {
    pools.forEach(
        (start, pool) -> {
          Env env = start.account().env();
          if (origin.equals(Origin.of(env.app())) || origin.equals(Origin.of(env.api()))) {
            pool.noteWrite();
          }
        });
  }

  boolean isInUse() {
    return !pools.isEmpty();
  }

  Stream<Runnable> chores() {
    pools.values().removeIf(AheadPool::isClosed);
    return pools.values().stream().map(pool -> pool::sweep);
  }

  @Override
  public void close() {
    pools.values().forEach(AheadPool::close);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, message);
    }
  }
}
