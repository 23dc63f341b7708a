package dev.usher.session.internal.login;

import dev.usher.handoff.HandoffStatus;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The wait for a person who has been asked for something, by a takeover or in their own browser.
 * Both are told in a handoff's terms, so that whoever waits need not know which it is.
 */
public sealed interface PersonWait permits TakeoverWait, SharedLoginWait {
  /**
   * Where it stands.
   *
   * @param message the same in words, fit for a model
   */
  record Progress(HandoffStatus status, String message) {}

  String id();

  Instant expiresAt();

  /** A link that has reached no one yet. Whoever waits must pass it on. */
  Optional<Secret> link();

  /** Where it stands now. It does not wait, or take the login. */
  HandoffStatus status();

  /** Waits up to this long for it to end. */
  Progress await(Duration limit);

  /** Withdraws it; {@code human_has_control} if the person has already taken over. */
  void cancel();
}
