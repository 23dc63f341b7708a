package dev.usher.handoff;

import dev.usher.handoff.internal.roster.RosterEntry;
import dev.usher.net.Origin;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** A session or a desktop, as an {@link Overview} found it. Immutable, and holds no secret. */
public final class SessionSummary {
  /** Who has control. An overview lists in this order. */
  public enum State {
    /** A person has been asked, and has not taken over. */
    WAITING,
    /** A person took over and is no longer connected. The agent stays fenced. */
    INTERRUPTED,
    /** A person has control. */
    HUMAN,
    /** The agent has control. */
    AGENT,
    /** A desktop that is not running, and can be started. */
    STOPPED;

    /** The stable lower-case form that the command line prints, such as {@code waiting}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final RosterEntry entry;

  SessionSummary(RosterEntry entry) {
    this.entry = entry;
  }

  /** The session's id or the bot's name. Two workers may use the same one. */
  public String id() {
    return entry.id();
  }

  /** Whether it is a bot's desktop. */
  public boolean isDesktop() {
    return entry.desktop();
  }

  /** Who has control. */
  public State state() {
    return entry.state();
  }

  /** The origin of the tab in front. */
  public Optional<Origin> site() {
    return Optional.ofNullable(entry.site()).flatMap(Origin::parse);
  }

  /** The account that the session was opened for, in words. */
  public Optional<String> account() {
    return Optional.ofNullable(entry.account());
  }

  /** The owner that the session's options name, such as one conversation with a model. */
  public Optional<String> owner() {
    return Optional.ofNullable(entry.owner());
  }

  /** The process that has it, as {@code PID@HOST}. */
  public String worker() {
    return entry.worker();
  }

  /** When that process first listed it, by the process's clock. */
  public Instant since() {
    return Instant.ofEpochMilli(entry.since());
  }

  @Override
  public String toString() {
    return id() + " (" + state() + ")";
  }
}
