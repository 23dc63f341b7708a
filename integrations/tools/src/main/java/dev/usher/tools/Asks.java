package dev.usher.tools;

import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What each caller has asked of people, and the tools that follow it. No caller sees another's. */
final class Asks {
  private record Key(String caller, String id) {}

  private final Cache<Key, Ask> asks =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofDays(2)).build();
  private final @Nullable HandoffClient people;

  Asks(@Nullable HandoffClient people) {
    this.people = people;
  }

  /** Starts a tool that works on one ask. */
  static Tool.Builder tool(String name, String description) {
    return Tool.builder(name, description)
        .required("id", TEXT, "The id that the request returned.");
  }

  List<Tool> tools() {
    return List.of(
        tool(
                "handoff_status",
                "Says where a handoff or login request stands. While the status is waiting, human"
                    + " or interrupted, call it again. After done, check the page.")
            .optional(
                "waitSeconds",
                INTEGER,
                "Wait up to this long for it to end; at most " + UsherTools.MAX_WAIT_SECONDS + ".")
            .readOnly()
            .build(
                call ->
                    status(of(call), call.amount("waitSeconds", 0, UsherTools.MAX_WAIT_SECONDS))),
        tool("handoff_cancel", "Withdraws a request, unless a person has already taken over.")
            .build(call -> end(call, Ask::cancel)));
  }

  Tool complete() {
    return tool(
            "handoff_complete",
            "Ends a handoff. Call it only when the user has said that they are finished.")
        .build(call -> end(call, Ask::complete));
  }

  /** Lets the caller follow a handoff, and describes it. */
  ToolResult announce(String caller, Handoff handoff) {
    remember(caller, new TakeoverAsk(handoff, true));
    ObjectNode result =
        ToolJson.object().put("id", handoff.id()).put("expiresAt", handoff.expiresAt().toString());
    Secret link = handoff.link().orElse(null);
    if (link == null) {
      return ToolResult.json(result);
    }
    // The owner finds the handoff on their page, whose address admits no one.
    return Optional.ofNullable(people)
        .flatMap(HandoffClient::ownerPage)
        .map(page -> ToolResult.json(result.put("ownerPage", page.toString())))
        .orElseGet(() -> new ToolResult(result, link));
  }

  void remember(String caller, Ask ask) {
    asks.put(new Key(caller, ask.id()), ask);
  }

  /** Lets the caller wait on a handoff. One that is not already theirs, they cannot cancel. */
  void follow(String caller, Handoff handoff) {
    asks.asMap().putIfAbsent(new Key(caller, handoff.id()), new TakeoverAsk(handoff, false));
  }

  void forget(String caller) {
    asks.asMap().keySet().removeIf(key -> key.caller().equals(caller));
  }

  Ask of(ToolCall call) {
    Ask ask = asks.getIfPresent(new Key(call.caller(), call.text("id")));
    if (ask == null) {
      throw new UsherException(
          ErrorCode.NOT_FOUND,
          "You made no request with that id. Use the id from handoff_request or login_request.");
    }
    return ask;
  }

  private ToolResult end(ToolCall call, Consumer<Ask> ending) {
    Ask ask = of(call);
    ending.accept(ask);
    return status(ask, 0);
  }

  private static ToolResult status(Ask ask, int waitSeconds) {
    return ToolResult.json(ask.status(Duration.ofSeconds(waitSeconds)));
  }
}
