package dev.usher.session.internal.lifecycle;

import dev.usher.UsherException;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.Session;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way into a manager, for a new session and for one that was parked. */
public final class SessionAdmission {
  private static final Logger LOG = LoggerFactory.getLogger(SessionAdmission.class);

  private final ManagerScope shared;
  private final @Nullable HandoffClient handoffs;

  public SessionAdmission(ManagerScope shared, @Nullable HandoffClient handoffs) {
    this.shared = shared;
    this.handoffs = handoffs;
  }

  /** Registers a session, runs the steps that open it, and closes it if they fail. */
  public void admit(ManagedSession session, Consumer<ManagedSession> steps) {
    try {
      shared.registry().add(session);
      steps.accept(session);
      session.markOpened();
      if (handoffs != null) {
        announce(handoffs, session.agent());
      }
    } catch (RuntimeException | Error e) {
      try {
        session.close();
      } catch (UsherException also) {
        LOG.warn("The trace of session {} was not saved: {}", session.id(), also.getMessage());
      }
      throw e;
    }
    if (!session.isAttached()) {
      shared.browsers().refill(session.lastContext().device());
    }
  }

  /** A session is of use without being listed, so this does not fail its opening. */
  private static void announce(HandoffClient handoffs, Session session) {
    try {
      handoffs.announce(session);
    } catch (UsherException e) {
      LOG.warn("Session {} is not in the owner's lists: {}", session.id(), e.getMessage());
    }
  }
}
