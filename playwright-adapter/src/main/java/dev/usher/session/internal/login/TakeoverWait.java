package dev.usher.session.internal.login;

import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffStatus;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The wait for a person to take over a session and hand it back. */
public record TakeoverWait(Handoff handoff) implements PersonWait {
  @Override
  public String id() {
    return handoff.id();
  }

  @Override
  public Instant expiresAt() {
    return handoff.expiresAt();
  }

  @Override
  public Optional<Secret> link() {
    return handoff.link();
  }

  @Override
  public HandoffStatus status() {
    return handoff.status();
  }

  @Override
  public Progress await(Duration limit) {
    return handoff
        .await(limit)
        .map(result -> new Progress(result.status(), result.message()))
        .orElseGet(() -> new Progress(handoff.status(), handoff.message()));
  }

  @Override
  public void cancel() {
    handoff.cancel();
  }
}
