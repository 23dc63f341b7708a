package dev.usher.event;

import dev.usher.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * Something that happened. An event holds names and ids, and never a secret, URL or page text, so
 * its {@code toString} is fit for a log. Only Usher implements it and its kinds. Later releases may
 * add kinds, methods and constants.
 */
public interface UsherEvent {
  /** When it happened. */
  Instant time();

  /** Whose it is. */
  String tenant();

  /** A try against an app's server: a login or a refresh. */
  interface AccountEvent extends UsherEvent {
    /** The adapter's name. */
    String adapter();

    /** The realm of the account's env. */
    String realm();

    /** The user's name in the adapter. */
    String user();

    /** How long the try took. */
    Duration took();

    /** Why it failed, or empty if it worked. */
    Optional<ErrorCode> failure();
  }

  /** A login was tried. */
  interface LoginEvent extends AccountEvent {}

  /** A refresh was tried. */
  interface RefreshEvent extends AccountEvent {}

  /** A session began or ended. */
  interface SessionEvent extends UsherEvent {
    /** What became of the session. */
    enum Change {
      /** It is ready for use. */
      OPENED,
      /** Its host closed it. */
      CLOSED,
      /** It was closed for being idle. */
      EXPIRED,
      /** Its browser died, or it broke a limit. */
      FAILED;

      @Override
      public String toString() {
        return name().toLowerCase(Locale.ROOT);
      }
    }

    /** The session's id. */
    String sessionId();

    /** What became of it. */
    SessionEvent.Change change();
  }

  /** A handoff began or ended. */
  interface HandoffEvent extends UsherEvent {
    /** What became of the handoff. */
    enum Change {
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
      CANCELLED;

      @Override
      public String toString() {
        return name().toLowerCase(Locale.ROOT);
      }
    }

    /** The handoff's id. */
    String handoffId();

    /** The id of its session or desktop. */
    String surfaceId();

    /** What became of it. */
    HandoffEvent.Change change();
  }

  /** Control of a session or desktop changed. */
  interface LeaseEvent extends UsherEvent {
    /** Who has control. The agent is fenced in every state but the first. */
    enum State {
      /** The agent acts and reads. */
      AGENT,
      /** A person has a link, and has not taken over. */
      WAITING,
      /** A person has input. */
      HUMAN,
      /** The person lost their connection, and may come back. */
      INTERRUPTED;

      @Override
      public String toString() {
        return name().toLowerCase(Locale.ROOT);
      }
    }

    /** The id of the session or desktop. */
    String surfaceId();

    /** The state before. */
    State from();

    /** The state now. */
    State to();

    /** A number that rises with each change. */
    long epoch();
  }
}
