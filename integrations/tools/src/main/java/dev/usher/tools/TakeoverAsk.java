package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffResult;
import java.time.Duration;
import java.util.Optional;

/**
 * A handoff, as the agent sees it.
 *
 * @param own whether the agent asked for it, and so may withdraw it
 */
record TakeoverAsk(Handoff handoff, boolean own) implements Ask {
  @Override
  public String id() {
    return handoff.id();
  }

  @Override
  public ObjectNode status(Duration wait) {
    Optional<HandoffResult> ended = handoff.await(wait);
    if (ended.isEmpty()) {
      return ToolJson.object()
          .put("status", handoff.status().toString())
          .put("message", handoff.message());
    }
    HandoffResult result = ended.get();
    ObjectNode status =
        ToolJson.object()
            .put("status", result.status().toString())
            .put("message", result.message());
    result.loggedIn().ifPresent(loggedIn -> status.put("loggedIn", loggedIn));
    return status;
  }

  @Override
  public void cancel() {
    if (!own && handoff.status().isOpen()) {
      throw new UsherException(
          ErrorCode.HUMAN_HAS_CONTROL,
          "You did not ask for this handoff, so you cannot cancel it.");
    }
    handoff.cancel();
  }

  @Override
  public void complete() {
    handoff.complete();
  }
}
