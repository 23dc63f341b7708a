package dev.usher.session.internal.lifecycle;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A live session, until it is parked. It counts calls, so that a session is never parked under one,
 * and afterwards holds none of the session's memory. Thread-safe.
 */
final class Presence {
  private @Nullable ManagedSession session;
  private int inFlight;
  private long begun;

  Presence(@Nullable ManagedSession session) {
    this.session = session;
  }

  synchronized Optional<ManagedSession> peek() {
    return Optional.ofNullable(session);
  }

  /** Begins a call, unless the session is parked. End it with {@link #leave}. */
  synchronized Optional<ManagedSession> enter() {
    if (session != null) {
      inFlight++;
      begun++;
    }
    return peek();
  }

  synchronized void leave() {
    inFlight--;
  }

  /** How many calls have begun, if none is under way. */
  synchronized OptionalLong calls() {
    return inFlight == 0 ? OptionalLong.of(begun) : OptionalLong.empty();
  }

  /** Lets go of the session if no call has begun since {@link #calls} gave this count. */
  synchronized boolean vacate(long calls) {
    if (begun == calls) {
      session = null;
    }
    return session == null;
  }
}
