package dev.usher.handoff.internal.lease;

import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.lease.Lease.Move;
import org.jspecify.annotations.Nullable;

/** Each way that a handoff ends. The names are stored. */
public enum Ending {
  HANDED_BACK(HandoffStatus.DONE, Move.HAND_BACK, "The person handed back."),
  HANDED_BACK_WITH_LOGIN(HandoffStatus.DONE, Move.HAND_BACK, "The person handed back."),
  COMPLETED(HandoffStatus.DONE, Move.RELEASE, "The host says that the person has finished."),
  DECLINED(HandoffStatus.DECLINED, Move.DECLINE, "The person declined. Do not ask again unbidden."),
  EXPIRED(HandoffStatus.EXPIRED, Move.WITHDRAW, "Nobody took over before the link expired."),
  WITHDRAWN(HandoffStatus.CANCELLED, Move.WITHDRAW, "The request was withdrawn."),
  FORCED(HandoffStatus.CANCELLED, Move.RELEASE, "The host ended it; the step may be half done."),
  IDLE(HandoffStatus.ABANDONED, null, "The person took over, then left without handing back."),
  SESSION_ENDED(HandoffStatus.CANCELLED, null, "The session ended during the handoff."),
  SHUT_DOWN(HandoffStatus.CANCELLED, null, "The host shut down while a person had the page."),
  LOST_WAITING(HandoffStatus.CANCELLED, null, "The session's process stopped before anyone came."),
  LOST_TAKEN(
      HandoffStatus.ABANDONED,
      null,
      "The session's process stopped while a person had the page. They may have done the step."),
  DESKTOP_LOST_WAITING(
      HandoffStatus.CANCELLED,
      null,
      "The process that served the desktop stopped before anyone came."),
  DESKTOP_LOST_TAKEN(
      HandoffStatus.ABANDONED,
      null,
      "The process that served the desktop stopped while a person had it. They may have done the step.");

  public final HandoffStatus status;

  /** The move that gives the page back; with none, the session is closed instead. */
  public final @Nullable Move move;

  final String sentence;

  Ending(HandoffStatus status, @Nullable Move move, String sentence) {
    this.status = status;
    this.move = move;
    this.sentence = sentence;
  }

  /** The ending of a handoff whose process has fallen silent. */
  public static Ending lost(boolean desktop, boolean taken) {
    if (desktop) {
      return taken ? DESKTOP_LOST_TAKEN : DESKTOP_LOST_WAITING;
    }
    return taken ? LOST_TAKEN : LOST_WAITING;
  }

  public boolean givesBack() {
    return move != null;
  }
}
