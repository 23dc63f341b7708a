package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffStatus;
import dev.usher.session.Session;
import dev.usher.share.LoginRequest;
import dev.usher.share.SharedLogin;
import java.time.Duration;

/** A request for a shared login, in a handoff's terms, so that a model waits for both alike. */
final class SharedLoginAsk implements Ask {
  private final LoginRequest request;
  private final Session session;
  private boolean loaded;

  SharedLoginAsk(LoginRequest request, Session session) {
    this.request = request;
    this.session = session;
  }

  @Override
  public String id() {
    return request.id();
  }

  @Override
  public ObjectNode status(Duration wait) {
    try {
      if (request.poll(wait, this::loadOnce).isEmpty()) {
        return status(HandoffStatus.WAITING, "The user has not answered yet. Call again to wait.");
      }
      return status(
          HandoffStatus.DONE,
          "The login is in the session, and old refs are void. Navigate to the site, check that it"
              + " is logged in, and call login_report.");
    } catch (UsherException e) {
      String message = String.valueOf(e.getMessage());
      return switch (request.status()) {
        case DECLINED -> status(HandoffStatus.DECLINED, message);
        case TIMED_OUT -> status(HandoffStatus.EXPIRED, message);
        case CANCELLED -> status(HandoffStatus.CANCELLED, message);
        default -> throw e;
      };
    }
  }

  /** Loading again would undo a logout, or put back a token that the page has since rotated. */
  private synchronized void loadOnce(SharedLogin login) {
    if (!loaded) {
      session.load(login);
      loaded = true;
    }
  }

  void report(boolean worked, String message) {
    request.report(worked, message);
  }

  @Override
  public void cancel() {
    request.cancel();
  }

  @Override
  public void complete() {
    throw ToolCall.invalid("Only the user can end a login request. Wait with handoff_status.");
  }

  private static ObjectNode status(HandoffStatus status, String message) {
    return ToolJson.object().put("status", status.toString()).put("message", message);
  }
}
