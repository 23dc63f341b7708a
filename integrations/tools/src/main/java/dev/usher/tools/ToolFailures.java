package dev.usher.tools;

import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.TimeoutError;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.protocol.PlaywrightErrors;

/** Words a failure for a model: its code, what happened, and what to do next. */
final class ToolFailures {
  private static final int LONGEST_MESSAGE = 2_000;

  private ToolFailures() {}

  static ToolResult result(UsherException failure) {
    String message = Excerpt.start(String.valueOf(failure.getMessage()), LONGEST_MESSAGE);
    return ToolResult.error(failure.code(), (message + " " + advice(failure.code())).strip());
  }

  static UsherException coded(PlaywrightException failure, Redactor redactor) {
    String text = redactor.text(String.valueOf(failure.getMessage()));
    if (failure instanceof TimeoutError) {
      return new UsherException(
          ErrorCode.TIMED_OUT,
          summary(text)
              + "\nAn action may still have taken effect: call browser_snapshot before you retry.");
    }
    if (PlaywrightErrors.isBlocked(text)) {
      return new UsherException(
          ErrorCode.NOT_ALLOWED, "That address leads somewhere that is not allowed.");
    }
    if (PlaywrightErrors.isNetworkFailure(text)) {
      return new UsherException(ErrorCode.UNREACHABLE, summary(text));
    }
    return new UsherException(
        ErrorCode.INVALID_ARGUMENT,
        summary(text) + "\nCall browser_snapshot to see the page as it is now.");
  }

  private static String summary(String text) {
    return Excerpt.start(PlaywrightErrors.summary(text), LONGEST_MESSAGE - 200);
  }

  private static String advice(ErrorCode code) {
    return switch (code) {
      case HUMAN_HAS_CONTROL ->
          "Wait with handoff_status until the handoff ends. Do not retry or work around it.";
      case BROWSER_UNAVAILABLE ->
          "Call session_open once more. If that fails too, stop and tell the user.";
      case SESSION_CLOSED -> "Call session_open for a new session.";
      case HUMAN_REQUIRED ->
          "Open the login page with session_open and url, then call handoff_request.";
      case BAD_CREDENTIALS, LOCKED, CREDENTIAL_UNAVAILABLE ->
          "Do not retry, and do not ask for the password in chat. Tell the user.";
      case LIMIT_REACHED -> "Close any session that you have finished with.";
      case UNPAIRED -> "Use handoff_request instead.";
      default -> "";
    };
  }
}
