package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.SessionAccess;
import dev.usher.tools.internal.files.DownloadFolder;
import dev.usher.tools.internal.files.SessionDownloads;
import dev.usher.tools.internal.page.ActionWatch.Patience;
import dev.usher.tools.internal.page.SessionMemory;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The way from a call to its session. Every tool takes it, so none can skip a check. */
final class Sessions {
  private static final String RELOADED =
      "This session was parked while idle, and its tabs have been loaded again. Earlier refs,"
          + " scroll positions, history and logs are gone.";

  private final Map<Session, SessionMemory> memories = new ConcurrentHashMap<>();
  private final SessionManager manager;
  private final DownloadFolder downloads;
  private final Tab.Bounds bounds;

  Sessions(
      SessionManager manager,
      Reach reach,
      DownloadFolder downloads,
      Duration actionTimeout,
      int maxCharacters) {
    this.manager = manager;
    this.downloads = downloads;
    bounds = new Tab.Bounds(reach, actionTimeout, maxCharacters);
  }

  /** Starts a tool that works on one session. */
  static Tool.Builder tool(String name, String description) {
    return Tool.builder(name, description).session();
  }

  /** The session that the call names. Another caller's session does not exist. */
  Optional<Session> find(ToolCall call) {
    return call.optionalText("session").flatMap(id -> find(call, id));
  }

  private Optional<Session> find(ToolCall call, String id) {
    try {
      return Optional.of(manager.session(id))
          .filter(session -> session.owner().equals(Optional.of(call.caller())));
    } catch (UsherException e) {
      if (e.code() != ErrorCode.NOT_FOUND) {
        throw e;
      }
      return Optional.empty();
    }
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

  /** A handler that does not touch the page, so that a dialog which is open stays open. */
  Function<ToolCall, ToolResult> besidePage(BiFunction<ToolCall, Tab, ToolResult> work) {
    return onSession((call, session) -> inTab(call, session, tab -> work.apply(call, tab)));
  }

  /** A handler that may find the current tab anywhere, because its job is to go elsewhere. */
  Function<ToolCall, ToolResult> onAnyPage(BiFunction<ToolCall, Tab, ToolResult> work) {
    return besidePage(
        (call, tab) -> {
          tab.makeReady();
          return work.apply(call, tab);
        });
  }

  /** A handler that reads or drives the current tab, which must be on an allowed origin. */
  Function<ToolCall, ToolResult> onPage(BiFunction<ToolCall, Tab, ToolResult> work) {
    return onAnyPage(
        (call, tab) -> {
          tab.refuseIfCrashed();
          tab.reader().checkOrigins();
          try {
            return work.apply(call, tab);
          } catch (PlaywrightException e) {
            tab.refuseIfCrashed();
            throw e;
          }
        });
  }

  /** The result, which says so if it is the first since its session came back from parking. */
  ToolResult withNews(ToolCall call, ToolResult result) {
    return find(call).filter(session -> SessionAccess.of(session).tellOfReload()).isPresent()
        ? result.noting("reloaded", RELOADED)
        : result;
  }

  /** Where a session that has just opened is, and a first view of its page. */
  ObjectNode arrival(ToolCall call, Session session) {
    return inTab(
        call,
        session,
        tab -> {
          if (!call.wantsChanges()) {
            return Tab.place(session);
          }
          tab.makeReady();
          return tab.report(Patience.LOADING, result -> {});
        });
  }

  private <T> T inTab(ToolCall call, Session session, Function<Tab, T> work) {
    memories.keySet().removeIf(Session::isClosed);
    return session.call(
        page -> {
          Session live = SessionAccess.of(session).live();
          boolean isUnseen = SessionAccess.of(session).wasParked() && !memories.containsKey(live);
          if (isUnseen && call.aimsAtWhatWasSeen()) {
            throw new UsherException(
                ErrorCode.NOT_FOUND, "Nothing was done. Call browser_snapshot, and aim again.");
          }
          SessionMemory memory = memories.computeIfAbsent(live, this::newMemory);
          SessionAccess.of(session).assist().onDownload(memory.downloads()::begin);
          return work.apply(new Tab(call, session, memory, bounds));
        });
  }

  private SessionMemory newMemory(Session session) {
    return new SessionMemory(
        new SessionDownloads(
            downloads, SessionAccess.of(session).redactor(), bounds.reach()::require));
  }
}
