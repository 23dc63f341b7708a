package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffResult;
import java.time.Duration;
import java.util.Optional;

/** A handoff, as the agent that asked for it sees it. */
record TakeoverAsk(Handoff handoff) implements Ask {
  @Override
  public String id() {
    return handoff.id();
  }

  @Override
  public ObjectNode status(Duration wait) {
    Optional<HandoffResult> ended = handoff.await(wait);
    if (ended.isEmpty()) {
      return Json.object()
          .put("status", handoff.status().toString())
          .put("message", handoff.message());
    }
    HandoffResult result = ended.get();
    ObjectNode status =
        Json.object().put("status", result.status().toString()).put("message", result.message());
    result.loggedIn().ifPresent(loggedIn -> status.put("loggedIn", loggedIn));
    return status;
  }

  @Override
  public void cancel() {
    handoff.cancel();
  }

  @Override
  public void complete() {
    handoff.complete();
  }
}
