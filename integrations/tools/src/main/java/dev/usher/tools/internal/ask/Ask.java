package dev.usher.tools.internal.ask;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffStatus;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.util.Optional;

/** Something that an agent has asked of a person, and can wait for. */
public interface Ask {
  String id();

  /**
   * Waits up to this long for it to end, then gives at least {@code status} and {@code message}.
   */
  ObjectNode status(Duration wait);

  /** A link that has come up and has reached no one. It is given once. */
  default Optional<Secret> takeLink() {
    return Optional.empty();
  }

  /** Whether it is a session that has yet to open. */
  default boolean isOpening() {
    return false;
  }

  /** Withdraws it, unless a person has the page. */
  void cancel();

  /** Ends it as done. */
  default void complete() {
    throw new UsherException(
        ErrorCode.INVALID_ARGUMENT,
        "Only the user can end a login request. Wait with handoff_status.");
  }

  /** Its caller has gone, and its sessions are about to close. */
  default void abandon() {}

  static ObjectNode describe(HandoffStatus status, String message) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("status", status.toString())
        .put("message", message);
  }
}
