package dev.usher.handoff.internal.lease;

import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import java.time.Instant;
import java.util.Optional;

/** A handoff's result, as it is stored. */
public record HandoffOutcome(
    String id,
    String surfaceId,
    Optional<String> correlationId,
    Ending ending,
    boolean pageKept,
    Optional<Boolean> loggedIn,
    Instant endedAt)
    implements HandoffResult {

  @Override
  public HandoffStatus status() {
    return ending.status;
  }

  @Override
  public boolean mayKeepLogin() {
    return ending == Ending.HANDED_BACK_WITH_LOGIN;
  }

  @Override
  public String message() {
    String check =
        loggedIn
            .map(passes -> passes ? " The page shows as logged in." : " The page is not logged in.")
            .orElse("");
    return ending.sentence + " " + page() + check;
  }

  private String page() {
    if (ending == Ending.DESKTOP_LOST_WAITING) {
      return "If the desktop still runs, it is yours again.";
    }
    if (ending == Ending.DESKTOP_LOST_TAKEN) {
      return "If the desktop still runs, it stays fenced until the host runs `usher screen release`.";
    }
    if (!ending.givesBack()) {
      return "The session is closed, and the page you staged is gone.";
    }
    return pageKept
        ? "The page you staged is still open; look at it before you go on."
        : "The session is yours again, but the tab you staged was closed.";
  }

  @Override
  public String toString() {
    return status() + ": " + message();
  }
}
