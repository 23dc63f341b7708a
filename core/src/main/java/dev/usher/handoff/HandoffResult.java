package dev.usher.handoff;

import java.time.Instant;
import java.util.Optional;

/** How a handoff ended. It holds nothing that the person typed. Only Usher implements it. */
public interface HandoffResult {
  /** The handoff's id. */
  String id();

  /** The id of the session that was handed over. */
  String surfaceId();

  /** The caller's own id from {@link HandoffRequest#withCorrelationId}. */
  Optional<String> correlationId();

  /** The outcome: a status that is not open. */
  HandoffStatus status();

  /** Whether the page that the agent staged is still open for it to carry on in. */
  boolean pageKept();

  /**
   * Whether the adapter's logged-in check passed when the person handed back. Empty for other
   * outcomes, and for a session with no check.
   */
  Optional<Boolean> loggedIn();

  /**
   * Whether the person handed back and agreed to the {@linkplain HandoffRequest#withKeepLoginNotice
   * notice}. It is false for any other ending, also one that the host brought about.
   */
  boolean mayKeepLogin();

  /** What happened and whether the page is still there, in plain words fit for a model. */
  String message();

  /** When it ended, on the store's clock. */
  Instant endedAt();
}
