package dev.usher.handoff;

import static java.util.Objects.requireNonNull;

import dev.usher.handoff.internal.roster.RosterEntry;
import java.time.Instant;

/** An open handoff, as an {@link Overview} found it. Immutable, and holds no link. */
public final class HandoffSummary {
  private final RosterEntry entry;

  HandoffSummary(RosterEntry entry) {
    this.entry = entry;
  }

  /** The id for {@link HandoffClient#handoff(String)}. */
  public String id() {
    return requireNonNull(entry.handoff());
  }

  /** {@code waiting}, {@code human} or {@code interrupted}. */
  public HandoffStatus status() {
    return HandoffStatus.valueOf(entry.state().name());
  }

  /** The agent's brief. A model may have written it: show it as text, never as markup. */
  public String instructions() {
    return requireNonNull(entry.brief());
  }

  /** When it expires, unless a person has taken over by then. */
  public Instant expiresAt() {
    return Instant.ofEpochMilli(requireNonNull(entry.expiresAt()));
  }

  /** The session or desktop that it concerns. */
  public SessionSummary session() {
    return new SessionSummary(entry);
  }

  @Override
  public String toString() {
    return id() + " (" + status() + ")";
  }
}
