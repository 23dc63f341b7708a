package dev.usher.tools;

import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.SessionAccess;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The way from a call to its session. Every tool takes it, so none can skip a check. */
final class Sessions {
  private final SessionManager manager;
  private final Reach reach;
  private final Duration actionTimeout;

  Sessions(SessionManager manager, Reach reach, Duration actionTimeout) {
    this.manager = manager;
    this.reach = reach;
    this.actionTimeout = actionTimeout;
  }

  /** Starts a tool that works on one session. */
  static Tool.Builder tool(String name, String description) {
    return Tool.builder(name, description)
        .required("session", Tool.Type.TEXT, "The id that session_open returned.");
  }

  /** The session that the call names. Another caller's session does not exist. */
  Optional<Session> find(ToolCall call) {
    String id = call.optionalText("session").orElse("");
    return manager.sessions(call.caller()).stream().filter(own -> own.id().equals(id)).findAny();
  }

  Session of(ToolCall call) {
    return find(call)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.NOT_FOUND,
                    "You have no open session with that id. Call session_list, or session_open for a new one."));
  }

  /** A handler that needs the agent to be in control, but not the page. */
  Function<ToolCall, ToolResult> onSession(BiFunction<ToolCall, Session, ToolResult> work) {
    return call -> {
      Session session = of(call);
      if (SessionAccess.of(session).isFenced()) {
        throw new UsherException(ErrorCode.HUMAN_HAS_CONTROL, "A person has this session.");
      }
      return work.apply(call, session);
    };
  }

  /** A handler that may find the current tab anywhere, because its job is to go elsewhere. */
  Function<ToolCall, ToolResult> onAnyPage(BiFunction<ToolCall, Tab, ToolResult> work) {
    return onSession((call, session) -> session.call(page -> work.apply(call, tab(session, page))));
  }

  /** A handler that reads or drives the current tab, which must be on an allowed origin. */
  Function<ToolCall, ToolResult> onPage(BiFunction<ToolCall, Tab, ToolResult> work) {
    return onAnyPage(
        (call, tab) -> {
          tab.page().frames().forEach(frame -> reach.require(frame.url()));
          return work.apply(call, tab);
        });
  }

  private Tab tab(Session session, Page page) {
    return new Tab(session, page, actionTimeout);
  }
}
