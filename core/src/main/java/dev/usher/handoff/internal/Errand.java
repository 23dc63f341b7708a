package dev.usher.handoff.internal;

import dev.usher.handoff.HandoffRequest;
import dev.usher.handoff.HandoffResult;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A handoff in the memory of the process that owns its surface. */
final class Errand {
  final String id = UUID.randomUUID().toString();
  final HandoffRequest request;

  /** Completed only after the fence is down, or the surface is closed. */
  final CompletableFuture<HandoffResult> result = new CompletableFuture<>();

  Errand(HandoffRequest request) {
    this.request = request;
  }
}
