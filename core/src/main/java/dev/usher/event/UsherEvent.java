package dev.usher.event;

import dev.usher.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Something that happened. An event holds names and ids, and never a secret, URL or page text. */
public interface UsherEvent {
  /** When it happened. */
  Instant time();

  /** Whose it is. */
  String tenant();

  /** A login was tried against the server. It worked unless it has a {@code failure}. */
  record LoginEvent(
      Instant time,
      String tenant,
      String adapter,
      String realm,
      String user,
      Duration took,
      Optional<ErrorCode> failure)
      implements UsherEvent {}

  /** A refresh was tried against the server. It worked unless it has a {@code failure}. */
  record RefreshEvent(
      Instant time,
      String tenant,
      String adapter,
      String realm,
      String user,
      Duration took,
      Optional<ErrorCode> failure)
      implements UsherEvent {}

  /** A session began or ended. */
  record SessionEvent(Instant time, String tenant, String session, SessionEvent.Change change)
      implements UsherEvent {
    /** What became of the session. */
    public enum Change {
      /** It is ready for use. */
      OPENED,
      /** Its host closed it. */
      CLOSED,
      /** It was closed for being idle. */
      EXPIRED,
      /** Its browser died, or it broke a limit. */
      FAILED
    }
  }

  /** A handoff of a session or desktop, which {@code surface} names, began or ended. */
  record HandoffEvent(Instant time, String tenant, String handoff, String surface, HandoffEvent.Change change)
      implements UsherEvent {
    /** What became of the handoff. */
    public enum Change {
      /** A person was asked. */
      REQUESTED,
      /** The person handed back. */
      DONE,
      /** The person said no. */
      DECLINED,
      /** No one took over in time. */
      EXPIRED,
      /** The person took over and went away. */
      ABANDONED,
      /** The host withdrew it. */
      CANCELLED
    }
  }

  /**
   * Control of a session or desktop changed. {@code from} and {@code to} are {@code AGENT}, {@code
   * WAITING}, {@code HUMAN} or {@code INTERRUPTED}, and {@code epoch} rises with each change.
   */
  record LeaseEvent(Instant time, String tenant, String surface, String from, String to, long epoch)
      implements UsherEvent {}
}
