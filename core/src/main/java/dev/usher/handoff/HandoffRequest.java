package dev.usher.handoff;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a person is asked to do. Immutable. */
public final class HandoffRequest {
  private static final int MAX_INSTRUCTIONS = 4000;
  private static final int MAX_CORRELATION_ID = 256;
  private static final int MAX_NOTICE = 500;

  private final String instructions;
  private final @Nullable String correlationId;
  private final @Nullable String keepLoginNotice;

  private HandoffRequest(
      String instructions, @Nullable String correlationId, @Nullable String keepLoginNotice) {
    this.keepLoginNotice = keepLoginNotice;
    this.instructions = instructions;
    this.correlationId = correlationId;
  }

  /**
   * A request with a brief, which the person sees as plain text.
   *
   * @throws UsherException {@code invalid_argument} if it is blank or over 4,000 characters
   */
  public static HandoffRequest of(String instructions) {
    return new HandoffRequest(checked("instructions", instructions, MAX_INSTRUCTIONS), null, null);
  }

  /**
   * A copy with the caller's own id, such as a chat thread's, which comes back in the result.
   *
   * @throws UsherException {@code invalid_argument} if it is blank or over 256 characters
   */
  public HandoffRequest withCorrelationId(String id) {
    return new HandoffRequest(
        instructions, checked("correlation id", id, MAX_CORRELATION_ID), keepLoginNotice);
  }

  /**
   * A copy that asks to keep the login which the person makes. They see the notice beside a ticked
   * box, which they can clear. This only asks: see {@link HandoffResult#mayKeepLogin()}.
   *
   * @param notice such as "Let the agent stay logged in to example.com for 7 days"
   * @throws UsherException {@code invalid_argument} if it is blank or over 500 characters
   */
  public HandoffRequest withKeepLoginNotice(String notice) {
    return new HandoffRequest(instructions, correlationId, checked("notice", notice, MAX_NOTICE));
  }

  /** What the person is told about keeping their login, if that is asked of them. */
  public Optional<String> keepLoginNotice() {
    return Optional.ofNullable(keepLoginNotice);
  }

  /** The brief. */
  public String instructions() {
    return instructions;
  }

  /** The caller's own id, if it gave one. */
  public Optional<String> correlationId() {
    return Optional.ofNullable(correlationId);
  }

  private static String checked(String name, String text, int limit) {
    if (text.isBlank() || text.length() > limit || text.indexOf(0) >= 0) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "A handoff's %s must be text of 1 to %d characters.".formatted(name, limit));
    }
    return text;
  }
}
