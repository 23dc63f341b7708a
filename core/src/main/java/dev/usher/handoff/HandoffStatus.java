package dev.usher.handoff;

import java.util.Locale;

/** Where a handoff stands. The first three are open and fence the agent; the rest are outcomes. */
public enum HandoffStatus {
  /** A person has been asked, and has not taken over. */
  WAITING,
  /** A person has the page. */
  HUMAN,
  /** The person who has the page lost their connection, and may come back. */
  INTERRUPTED,
  /** The person handed back, or the host said that they had finished. */
  DONE,
  /** The person said no. */
  DECLINED,
  /** Nobody took over before the link ran out. */
  EXPIRED,
  /** A person took over and never handed back. The session is closed. */
  ABANDONED,
  /** The request was withdrawn, the host forced a release, or the session ended. */
  CANCELLED;

  /** Whether the handoff has yet to end. */
  public boolean isOpen() {
    return this == WAITING || this == HUMAN || this == INTERRUPTED;
  }

  /** The stable lower-case form that tools and the command line print, such as {@code done}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
