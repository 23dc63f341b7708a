package dev.usher.handoff.internal.stored;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.HandoffEvents;
import dev.usher.internal.Threads;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Handoffs that other processes own or owned: waits for them, and ends those of the dead. */
public final class RemoteHandoffs {
  private static final int SWEEPS_PER_PURGE = 3600;
  private static final int PACES_TO_ACKNOWLEDGE = 60;

  private final HandoffTable table;
  private final HandoffEvents events;
  private final Duration pace;
  private final Map<String, CompletableFuture<HandoffResult>> awaited = new ConcurrentHashMap<>();
  private final DeadNodeDetector owners = new DeadNodeDetector();
  private final DeadNodeDetector couriers = new DeadNodeDetector();
  private long sweeps;

  public RemoteHandoffs(HandoffTable table, HandoffEvents events, Duration pace) {
    this.table = table;
    this.events = events;
    this.pace = pace;
  }

  public CompletableFuture<HandoffResult> result(String id) {
    return awaited.computeIfAbsent(id, unused -> new CompletableFuture<>());
  }

  /** Asks the owner to end a handoff, and waits for it to say that it has. */
  public HandoffResult end(String id, Ending ending) {
    table.want(id, ending);
    for (int turn = 0; turn < PACES_TO_ACKNOWLEDGE; turn++) {
      HandoffRow row = table.get(id);
      if (row.outcome() != null) {
        return row.outcome();
      }
      if (ending == Ending.WITHDRAWN && row.isTaken()) {
        throw held(id);
      }
      Optional<HandoffResult> result = await(result(id), pace);
      if (result.isPresent()) {
        return result.get();
      }
    }
    throw new UsherException(
        ErrorCode.TIMED_OUT,
        "The process that owns handoff " + id + " has not answered. It will act when it does.");
  }

  public void sweep() {
    try {
      owners.confirm(table.silentOwners()).forEach(id -> table.reap(id).ifPresent(events::ended));
      couriers.confirm(table.silentCouriers()).forEach(table::unreserve);
      awaited.keySet().forEach(this::check);
      if (sweeps++ % SWEEPS_PER_PURGE == 0) {
        table.purge();
      }
    } catch (RuntimeException e) {
      owners.acquit();
      couriers.acquit();
      throw e;
    }
  }

  public void close(UsherException reason) {
    awaited.values().forEach(result -> result.completeExceptionally(reason));
  }

  private void check(String id) {
    table
        .find(id)
        .map(HandoffRow::outcome)
        .ifPresent(
            outcome ->
                Optional.ofNullable(awaited.remove(id))
                    .ifPresent(result -> result.complete(outcome)));
  }

  public static HandoffResult await(CompletableFuture<HandoffResult> result) {
    return await(result, ChronoUnit.FOREVER.getDuration()).orElseThrow();
  }

  public static Optional<HandoffResult> await(
      CompletableFuture<HandoffResult> result, Duration timeout) {
    try {
      return Optional.of(result.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for a person", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UsherException cause) {
        throw new UsherException(cause.code(), String.valueOf(cause.getMessage()), cause);
      }
      throw new IllegalStateException(e);
    }
  }

  public static UsherException held(String id) {
    return new UsherException(
        ErrorCode.HUMAN_HAS_CONTROL,
        "A person has taken over handoff " + id + ", so it cannot be cancelled. Wait for it.");
  }
}
