package dev.usher.handoff.internal.lease;

import dev.usher.handoff.HandoffRequest;
import dev.usher.handoff.HandoffResult;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A handoff in the memory of the process that owns its surface. */
public final class OpenHandoff {
  public final String id = UUID.randomUUID().toString();
  public final HandoffRequest request;

  /** Completed only after the fence is down, or the surface is closed. */
  public final CompletableFuture<HandoffResult> result = new CompletableFuture<>();

  public OpenHandoff(HandoffRequest request) {
    this.request = request;
  }
}
