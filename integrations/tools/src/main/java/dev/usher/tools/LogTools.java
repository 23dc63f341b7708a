package dev.usher.tools;

import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.JsonNodes;
import dev.usher.session.ConsoleEntry;
import dev.usher.session.DialogEntry;
import dev.usher.session.DialogPolicy;
import dev.usher.session.NetworkEntry;
import dev.usher.session.Session;
import dev.usher.tools.internal.page.DialogAnswers;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
                "Answers the open dialog, or else sets how later ones are answered, and lists"
                    + " recent ones. A prompt stays open. A confirm is dismissed, unless you first"
                    + " set accept, or hold, which leaves it open.")
            .choice("action", List.of("accept", "dismiss", "hold"), "")
            .optional("text", TEXT, "What to enter in a prompt.")
            .reportsChanges()
            .build(sessions.besidePage(this::dialogs)),
        Sessions.tool(
                "browser_trace",
                "Records a redacted Playwright trace for the user. Stopping returns its file.")
            .choice("action", List.of("start", "stop"), "The default is start.")
            .nonDestructive()
            .closedWorld()
            .build(sessions.onSession(this::trace)));
  }

  private <T> Tool log(
      String name,
      String description,
      Function<Session, List<T>> entries,
      Function<T, JsonNode> describe) {
    return Sessions.tool(name, description)
        .optional("text", TEXT, "Only entries that contain this.")
        .optional("limit", INTEGER, "The default is " + DEFAULT_ENTRIES + ".")
        .readOnly()
        .build(
            sessions.onSession(
                (call, session) ->
                    search(call, entries.apply(session).stream().map(describe).toList())));
  }

  private ToolResult search(ToolCall call, List<JsonNode> all) {
    String wanted = call.optionalText("text").orElse("");
    List<JsonNode> matching =
        all.stream()
            .filter(
                entry -> JsonNodes.values(entry).anyMatch(field -> field.asText().contains(wanted)))
            .toList();
    return ToolResult.json(
        newest(matching, call.amount("limit", DEFAULT_ENTRIES, matching.size())));
  }

  private ObjectNode newest(List<JsonNode> matching, int most) {
    int limit = Math.min(most, matching.size());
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
    return result.put("olderLeftOut", matching.size() - kept.size());
  }

  private ToolResult dialogs(ToolCall call, Tab tab) {
    String text = call.optionalText("text").orElse(null);
    String action = call.optionalText("action").orElse(text == null ? "list" : "accept");
    DialogAnswers dialogs = tab.memory().dialogs();
    ObjectNode result = ToolJson.object();
    if (text != null && !action.equals("accept")) {
      throw ToolCall.invalid("\"text\" goes with accept.");
    } else if (action.equals("hold")) {
      dialogs.hold();
    } else if (!action.equals("list") && dialogs.isOpen()) {
      tab.reader().checkOrigins();
      String entered = call.has("text") ? call.text("text") : null;
      return tab.act(() -> answer(tab, action.equals("accept"), entered));
    } else if (!action.equals("list")) {
      dialogs.answerByPolicy(text);
      tab.session()
          .answerDialogs(action.equals("accept") ? DialogPolicy.ACCEPT : DialogPolicy.DISMISS);
      result.put("note", "No dialog is open. Later ones get this answer, so repeat the action.");
    }
    List<JsonNode> log = tab.session().dialogLog().stream().map(LogTools::describe).toList();
    return ToolResult.json(newest(log, DEFAULT_ENTRIES).setAll(result));
  }

  private static void answer(Tab tab, boolean accept, @Nullable String text) {
    if (!tab.memory().dialogs().answerOpen(tab.assist(), accept, text)) {
      throw new UsherException(
          ErrorCode.NOT_FOUND, "That dialog has closed already. Call browser_snapshot.");
    }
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
