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
import dev.usher.session.internal.login.People;
import dev.usher.share.ShareClient;
import dev.usher.tools.internal.ask.Ask;
import dev.usher.tools.internal.ask.EarlierAsk;
import dev.usher.tools.internal.ask.PendingOpen;
import dev.usher.tools.internal.ask.TakeoverAsk;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each caller has asked of people, and the tools that follow it. No caller sees another's. */
final class Asks {
  private record Key(String caller, String id) {}

  private final Cache<Key, Ask> asks =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofDays(2)).build();
  private final @Nullable HandoffClient people;
  private final @Nullable ShareClient share;

  Asks(People ways) {
    people = ways.handoffs();
    share = ways.sharing();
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
                "Says where a request to a person stands. While the status is waiting, human"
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
    return announce(caller, new TakeoverAsk(handoff, true, null), ToolJson.object());
  }

  ToolResult announce(String caller, TakeoverAsk ask, ObjectNode more) {
    remember(caller, ask);
    ObjectNode result =
        ToolJson.object()
            .put("id", ask.id())
            .put("expiresAt", ask.handoff().expiresAt().toString());
    return withLink(result.setAll(more), ask.handoff().link());
  }

  /** Lets the caller follow an open that is taking long, and says where it stands. */
  ToolResult announce(String caller, PendingOpen open) {
    remember(caller, open);
    ObjectNode result = ToolJson.object().put("id", open.id());
    return withLink(result.setAll(open.status(Duration.ZERO)), open.takeLink());
  }

  private ToolResult withLink(ObjectNode result, Optional<Secret> link) {
    if (link.isEmpty()) {
      return ToolResult.json(result);
    }
    // The owner finds the handoff on their page, whose address admits no one.
    return Optional.ofNullable(people)
        .flatMap(HandoffClient::ownerPage)
        .map(page -> ToolResult.json(result.put("ownerPage", page.toString())))
        .orElseGet(() -> new ToolResult(result, link.get()));
  }

  void remember(String caller, Ask ask) {
    asks.put(new Key(caller, ask.id()), ask);
  }

  /** Lets the caller wait on a handoff. One that is not already theirs, they cannot cancel. */
  void follow(String caller, Handoff handoff) {
    asks.asMap().putIfAbsent(new Key(caller, handoff.id()), new TakeoverAsk(handoff, false, null));
  }

  /** The ids of the caller's sessions that have yet to open. */
  List<String> opening(String caller) {
    return of(caller).filter(Ask::isOpening).map(Ask::id).toList();
  }

  void forget(String caller) {
    of(caller).forEach(Ask::abandon);
    asks.asMap().keySet().removeIf(key -> key.caller().equals(caller));
  }

  private Stream<Ask> of(String caller) {
    return asks.asMap().entrySet().stream()
        .filter(entry -> entry.getKey().caller().equals(caller))
        .map(Map.Entry::getValue);
  }

  Ask of(ToolCall call) {
    String id = call.text("id");
    return Optional.ofNullable(asks.getIfPresent(new Key(call.caller(), id)))
        .or(() -> earlier(call.caller(), id))
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.NOT_FOUND,
                    "You made no request with that id. Use the id from handoff_request or login_request."));
  }

  private Optional<Ask> earlier(String caller, String id) {
    if (asks.asMap().keySet().stream().anyMatch(anothers -> anothers.id().equals(id))) {
      return Optional.empty();
    }
    return Optional.ofNullable(people)
        .flatMap(client -> EarlierAsk.find(client, caller, id))
        .or(() -> Optional.ofNullable(share).flatMap(client -> EarlierAsk.find(client, id)));
  }

  private ToolResult end(ToolCall call, Consumer<Ask> ending) {
    Ask ask = of(call);
    ending.accept(ask);
    return status(ask, 0);
  }

  private ToolResult status(Ask ask, int waitSeconds) {
    ObjectNode status = ask.status(Duration.ofSeconds(waitSeconds));
    Optional<Secret> link = ask.takeLink();
    return withLink(link.isPresent() ? status.put("id", ask.id()) : status, link);
  }
}
