package dev.usher.handoff;

import dev.usher.secret.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * One request for a person. Thread-safe. Ending a handoff that has ended changes nothing and
 * returns its result. A call that needs the store fails with {@code store_unavailable} while it is
 * down, and the agent stays fenced; waits carry on. Only Usher implements it.
 */
public interface Handoff {
  /** An id for {@link HandoffClient#handoff(String)}. It is no secret and grants nothing. */
  String id();

  /** The id of the session that it concerns. */
  String surfaceId();

  /** When the link stops working. A person who has taken over by then is not cut off. */
  Instant expiresAt();

  /**
   * The link, for the host to pass on, if no notifier delivered it. Links are not stored, so a
   * handoff that was looked up has none.
   */
  Optional<Secret> link();

  /** Why the notifiers could not deliver the link, if there were some and all failed. */
  Optional<String> deliveryFailure();

  /** Where it stands now. */
  HandoffStatus status();

  /** Where it stands and what the agent should do, in plain words fit for a model. */
  String message();

  /** Blocks until it ends. The agent may use the session again as soon as this returns. */
  HandoffResult await();

  /** Blocks until it ends, or returns nothing after the timeout and leaves it open. */
  Optional<HandoffResult> await(Duration timeout);

  /** The result to come. Cancelling the future does not cancel the handoff. */
  CompletableFuture<HandoffResult> result();

  /**
   * Takes the result for acting on. Of all callers in all processes, one gets it; the others, and
   * any caller while the handoff is open, get nothing. Waiting does not claim.
   */
  Optional<HandoffResult> claim();

  /**
   * Withdraws the request. This is the one ending that is safe to offer an agent.
   *
   * @throws dev.usher.UsherException {@code human_has_control} once a person has taken over
   */
  HandoffResult cancel();

  /** Ends it as done, for a host whose owner has said so elsewhere. It lifts the fence. */
  HandoffResult complete();

  /** Ends it as cancelled, even while a person has the page. It lifts the fence. */
  HandoffResult forceRelease();

  /**
   * Replaces the link with a fresh one and delivers that. The old link dies, whoever came by it is
   * disconnected, and the agent stays fenced.
   *
   * @return this handoff with its new link and expiry
   * @throws dev.usher.UsherException {@code conflict} if it has ended or another client made it
   */
  Handoff renewLink();
}
