package dev.usher.handoff.internal.service;

import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.stored.RemoteHandoffs;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What a handoff of this process and one of another have in common. */
abstract sealed class HandoffHandle implements Handoff permits OwnHandoff, StoredHandoff {
  /** The result to come, which callers must not be able to complete. */
  abstract CompletableFuture<HandoffResult> outcome();

  abstract HandoffResult end(Ending ending);

  @Override
  public final String message() {
    HandoffStatus status = status();
    return switch (status) {
      case WAITING -> "A person has been asked and has not taken over yet. Wait.";
      case HUMAN -> "A person has the page. Wait for them to hand back.";
      case INTERRUPTED -> "The person lost their connection and may come back. Wait.";
      default -> await().message();
    };
  }

  @Override
  public final HandoffResult await() {
    return RemoteHandoffs.await(outcome());
  }

  @Override
  public final Optional<HandoffResult> await(Duration timeout) {
    return RemoteHandoffs.await(outcome(), timeout);
  }

  @Override
  public final CompletableFuture<HandoffResult> result() {
    CompletableFuture<HandoffResult> outcome = outcome();
    // The caller's stages must not run under the lock that completes the outcome.
    return outcome.isDone() ? outcome.copy() : outcome.whenCompleteAsync((result, failure) -> {});
  }

  @Override
  public final HandoffResult cancel() {
    return end(Ending.WITHDRAWN);
  }

  @Override
  public final HandoffResult complete() {
    return end(Ending.COMPLETED);
  }

  @Override
  public final HandoffResult forceRelease() {
    return end(Ending.FORCED);
  }

  @Override
  public final String toString() {
    return "Handoff " + id();
  }
}
