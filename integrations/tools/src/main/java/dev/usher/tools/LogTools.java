package dev.usher.tools;

import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.JsonNodes;
import dev.usher.session.ConsoleEntry;
import dev.usher.session.DialogEntry;
import dev.usher.session.DialogPolicy;
import dev.usher.session.NetworkEntry;
import dev.usher.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** What a session has recorded: console, requests, dialogs and traces. All come redacted. */
final class LogTools {
  private static final int DEFAULT_ENTRIES = 50;

  private final Sessions sessions;
  private final Path traceFolder;
  private final int maxCharacters;

  LogTools(Sessions sessions, Path traceFolder, int maxCharacters) {
    this.sessions = sessions;
    this.traceFolder = traceFolder;
    this.maxCharacters = maxCharacters;
  }

  List<Tool> tools() {
    return List.of(
        log(
            "browser_console",
            "Lists the newest console messages and page errors.",
            Session::consoleLog,
            LogTools::describe),
        log(
            "browser_network",
            "Lists the newest requests and their status.",
            Session::networkLog,
            LogTools::describe),
        Sessions.tool(
                "browser_dialog",
                "Lists recent alert, confirm and prompt dialogs, and sets how later ones are"
                    + " answered. They are dismissed by default: to confirm one, set accept and"
                    + " repeat the action that opened it.")
            .choice("action", List.of("accept", "dismiss"), "The answer from now on.")
            .build(sessions.onSession(this::dialogs)),
        Sessions.tool(
                "browser_trace",
                "Records a redacted Playwright trace for the user. Stopping returns its file.")
            .choice("action", List.of("start", "stop"), "The default is start.")
            .build(sessions.onSession(this::trace)));
  }

  private <T> Tool log(
      String name,
      String description,
      Function<Session, List<T>> entries,
      Function<T, JsonNode> describe) {
    return Sessions.tool(name, description)
        .optional("text", TEXT, "Only entries that contain this.")
        .optional("limit", INTEGER, "How many at most. The default is " + DEFAULT_ENTRIES + ".")
        .readOnly()
        .build(
            sessions.onSession(
                (call, session) ->
                    newest(call, entries.apply(session).stream().map(describe).toList())));
  }

  private ToolResult newest(ToolCall call, List<? extends JsonNode> all) {
    String wanted = call.optionalText("text").orElse("");
    List<? extends JsonNode> matching =
        all.stream()
            .filter(
                entry -> JsonNodes.values(entry).anyMatch(field -> field.asText().contains(wanted)))
            .toList();
    int limit = call.amount("limit", DEFAULT_ENTRIES, matching.size());
    ObjectNode result = ToolJson.object();
    ArrayNode kept = result.putArray("entries");
    int room = maxCharacters;
    while (kept.size() < limit) {
      JsonNode entry = matching.get(matching.size() - 1 - kept.size());
      room -= entry.toString().length();
      if (room < 0 && !kept.isEmpty()) {
        break;
      }
      kept.insert(0, entry);
    }
    return ToolResult.json(result.put("olderLeftOut", matching.size() - kept.size()));
  }

  private ToolResult dialogs(ToolCall call, Session session) {
    call.optionalText("action")
        .map(action -> action.equals("accept") ? DialogPolicy.ACCEPT : DialogPolicy.DISMISS)
        .ifPresent(session::answerDialogs);
    return newest(call, session.dialogLog().stream().map(LogTools::describe).toList());
  }

  /** The model never names the file, so it cannot overwrite one. */
  private ToolResult trace(ToolCall call, Session session) {
    if (call.optionalText("action").orElse("start").equals("start")) {
      session.startTracing();
      return ToolResult.json(ToolJson.object().put("tracing", true));
    }
    Path file = traceFolder.resolve("trace-" + UUID.randomUUID() + ".zip");
    session.stopTracing(file);
    return ToolResult.json(ToolJson.object().put("tracing", false).put("file", file.toString()));
  }

  static JsonNode describe(DialogEntry dialog) {
    return ToolJson.object()
        .put("type", dialog.type())
        .put("message", dialog.message())
        .put("answer", dialog.answer());
  }

  private static JsonNode describe(ConsoleEntry message) {
    return ToolJson.object().put("level", message.level()).put("text", message.text());
  }

  private static JsonNode describe(NetworkEntry request) {
    ObjectNode entry =
        ToolJson.object()
            .put("method", request.method())
            .put("url", request.url())
            .put("type", request.resourceType());
    request.status().ifPresent(status -> entry.put("status", status));
    request.failure().ifPresent(reason -> entry.put("failure", reason));
    return entry;
  }
}
