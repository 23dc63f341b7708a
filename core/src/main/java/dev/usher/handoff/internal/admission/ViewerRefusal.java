package dev.usher.handoff.internal.admission;

/** Why a viewer is not let in, or may not stay. */
public enum ViewerRefusal implements Admission {
  /**
   * The link is unknown, has expired or ended unused, or is another tenant's. No one is told which.
   */
  UNKNOWN,
  /** The session that the viewer was watching has ended, or the desktop has stopped. */
  CLOSED,
  PASSCODE_NEEDED,
  PASSCODE_WRONG,
  /** Too many passcodes were wrong. */
  LOCKED,
  /** Too many people are watching. */
  FULL,
  /** The store is down; the page tries again. */
  UNAVAILABLE
}
