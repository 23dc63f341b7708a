package dev.usher.tools;

import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.tools.internal.page.ActionWatch.Patience;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs several page tools in one call. Each goes the way that a call of its own would. */
final class BatchTool {
  private static final List<Parameter> STEP =
      List.of(Parameter.of("tool", TEXT, "", true, List.of()), Parameter.anyObject("arguments"));
  private static final List<String> SAID_AT_THE_END = List.of("session", "url", "tabs");

  private static final Duration LAST_STEP = Duration.ofSeconds(10);

  /** No step starts later, so that the answer comes before a client gives up. */
  private static final Duration LAST_START =
      Duration.ofSeconds(UsherTools.MAX_WAIT_SECONDS).minus(LAST_STEP);

  private record Step(Tool tool, ToolCall call) {}

  private final Sessions sessions;
  private final List<Tool> tools;

  /** Offers those of these tools that work in a page and return text. */
  BatchTool(Sessions sessions, List<Tool> offered) {
    this.sessions = sessions;
    tools =
        offered.stream()
            .filter(tool -> tool.name().startsWith("browser_") && !tool.returnsImage())
            .toList();
  }

  Tool tool() {
    return Sessions.tool(
            "browser_batch",
            "Runs browser_ tools in order on this session, and stops at the first failure. Returns"
                + " what they read, and the changes of all. For an element that is not there yet,"
                + " use a selector.")
        .objects("steps", STEP)
        .reportsChanges()
        .build(sessions.besidePage(this::run));
  }

  private ToolResult run(ToolCall call, Tab tab) {
    List<Step> steps = new ArrayList<>();
    for (JsonNode given : call.objects("steps")) {
      try {
        steps.add(step(call, given));
      } catch (UsherException e) {
        throw ToolCall.invalid(
            "Step %d is wrong, so none was run. %s".formatted(steps.size() + 1, e.getMessage()));
      }
    }
    long deadline = System.nanoTime() + LAST_START.toNanos();
    ArrayNode results = ToolJson.object().arrayNode();
    for (int at = 0; at < steps.size(); at++) {
      try {
        long wait =
            TimeUnit.SECONDS.toNanos(steps.get(at).call().integer("waitSeconds", 0))
                - LAST_STEP.toNanos();
        if (at > 0 && System.nanoTime() + Math.max(0, wait) - deadline > 0) {
          throw new UsherException(
              ErrorCode.TIMED_OUT,
              "This step could outlast one call. Send it and the rest in another.");
        }
        keep(at, steps.get(at), results, tab);
      } catch (PlaywrightException e) {
        return failure(at, ToolFailures.coded(e, tab.redactor()), results, tab);
      } catch (UsherException e) {
        return failure(at, e, results, tab);
      }
    }
    return ToolResult.json(summary(results, tab).put("done", steps.size()));
  }

  /** A step's arguments are under {@code arguments}, or beside {@code tool}. */
  private Step step(ToolCall batch, JsonNode given) {
    String name = given.path("tool").asText();
    Tool tool =
        tools.stream()
            .filter(each -> each.name().equals(name) || each.name().equals("browser_" + name))
            .findAny()
            .orElseThrow(() -> ToolCall.invalid("\"tool\" must be one of " + tools + "."));
    ObjectNode arguments = given.<ObjectNode>deepCopy().without("tool");
    if (arguments.get("arguments") instanceof ObjectNode nested) {
      arguments.remove("arguments");
      arguments.setAll(nested);
    }
    String session = batch.text("session");
    if (!List.of("", session).contains(arguments.path("session").asText(""))) {
      throw ToolCall.invalid("Every step runs on the batch's session. Leave out \"session\".");
    }
    arguments.put("session", session);
    if (tool.parameters().stream().anyMatch(parameter -> parameter.name().equals("changes"))) {
      arguments.put("changes", arguments.path("changes").asBoolean());
    }
    return new Step(tool, batch.another(tool.name(), tool.parameters(), arguments));
  }

  /** Runs a step, and keeps whatever it said besides where it was. */
  private void keep(int index, Step step, ArrayNode results, Tab tab) {
    String text = step.tool().run(step.call(), sessions).text();
    // A file or a page that was read may look like JSON, and is text all the same.
    Optional<JsonNode> json =
        step.call().optionalText("name").isPresent() ? Optional.empty() : JsonStrings.parse(text);
    ObjectNode kept = ToolJson.object().put("step", index + 1);
    int room = Math.max(0, tab.bounds().maxCharacters() - results.toString().length());
    if (json.orElse(null) instanceof ObjectNode fields && text.length() <= room) {
      kept.setAll(fields.has("session") ? fields.remove(SAID_AT_THE_END) : fields);
    } else {
      kept.put("text", Excerpt.start(text, room));
    }
    if (kept.size() > 1) {
      results.add(kept);
    }
  }

  private static ObjectNode summary(ArrayNode results, Tab tab) {
    boolean readable = tab.call().wantsChanges() && !tab.memory().dialogs().isOpen();
    ObjectNode summary =
        readable ? tab.report(Patience.LOADING, fields -> {}) : Tab.place(tab.session());
    return results.isEmpty() ? summary : summary.set("steps", results);
  }

  private static ToolResult failure(int index, UsherException cause, ArrayNode results, Tab tab) {
    String message =
        "Step %d failed, after %d had been done. %s"
            .formatted(index + 1, index, tab.redactor().known(String.valueOf(cause.getMessage())));
    UsherException failure = new UsherException(cause.code(), message);
    ObjectNode summary;
    try {
      summary = summary(results, tab);
    } catch (UsherException | PlaywrightException noPageToShow) {
      throw failure;
    }
    return ToolFailures.result(failure).withText(text -> text + "\n" + summary);
  }
}
