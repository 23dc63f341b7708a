package dev.usher;

import org.jspecify.annotations.Nullable;

/**
 * Every failure that Usher reports. The message says what failed, on what, and what to do next, and
 * holds no secret. Branch on {@link #code()}, never on the message.
 */
public class UsherException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  /** A failure with no underlying cause. */
  public UsherException(ErrorCode code, String message) {
    this(code, message, null);
  }

  /** A failure with a cause, whose own message must hold no secret either. */
  public UsherException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** The kind of failure. */
  public final ErrorCode code() {
    return code;
  }

  @Override
  @SuppressWarnings(
      "OverrideThrowableToString") // A stack trace shows the code; the message has none.
  public String toString() {
    return getClass().getName() + ": " + code + ": " + getMessage();
  }
}
