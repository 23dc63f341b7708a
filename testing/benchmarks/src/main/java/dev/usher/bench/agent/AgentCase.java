package dev.usher.bench.agent;

import static java.util.Objects.requireNonNull;

import dev.usher.bench.agent.Contender.Outcome;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.subject.App;
import dev.usher.testing.RealApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs every task through each tool, on apps that are new for that tool, and compares them. */
public final class AgentCase {
  private enum Tool {
    USHER,
    PLAYWRIGHT_MCP,
    AGENT_BROWSER;

    String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private static final Map<RealApp.Kind, List<Task>> TASKS =
      new EnumMap<>(
          Map.of(
              RealApp.Kind.GITEA,
              GiteaTasks.ALL,
              RealApp.Kind.NODE_RED,
              NodeRedTasks.ALL,
              RealApp.Kind.VERDACCIO,
              VerdaccioTasks.ALL));

  @Option(
      names = "--tasks",
      paramLabel = "PATTERN",
      description = "In the agent case, only tasks whose name has this.")
  String only = "";

  @Option(
      names = "--tools",
      split = ",",
      paramLabel = "TOOL",
      description = "In the agent case, only some of ${COMPLETION-CANDIDATES}.")
  List<Tool> tools = List.of(Tool.values());

  @Option(
      names = "--transcripts",
      paramLabel = "DIR",
      description = "Write each call and result of the agent case there.")
  @Nullable Path transcripts;

  @Option(names = "--playwright-mcp", hidden = true)
  String playwrightMcp = "cli.js";

  private final Map<String, Map<Tool, Outcome>> outcomes = new LinkedHashMap<>();
  private int toolListSize;

  /** Runs the case, with one browser binary for all. */
  public void run(String agentBrowser, Path browser, BenchReport report)
      throws IOException, InterruptedException {
    for (Map.Entry<RealApp.Kind, List<Task>> app : TASKS.entrySet()) {
      List<Task> tasks =
          app.getValue().stream()
              .filter(task -> task.name().matches(".*(" + only + ").*"))
              .toList();
      for (Tool tool : tasks.isEmpty() ? List.<Tool>of() : tools) {
        try (RealApp real = RealApp.start(app.getKey(), Map.of())) {
          Path files = Files.createTempDirectory("files").toRealPath();
          AppApi api = new AppApi(app.getKey(), real.url(), files);
          try (Contender agent =
              start(tool, new App(real.adapterFile(), real.url()), files, agentBrowser, browser)) {
            for (Task task : tasks) {
              keep(task, tool, attempt(task, agent, api));
            }
          }
        }
      }
    }
    report(report);
  }

  private Contender start(Tool tool, App app, Path files, String agentBrowser, Path browser)
      throws IOException, InterruptedException {
    return switch (tool) {
      case USHER -> {
        UsherContender usher = new UsherContender(app, files);
        toolListSize = usher.toolListSize();
        yield usher;
      }
      case PLAYWRIGHT_MCP -> new PlaywrightContender(playwrightMcp, browser, app, files);
      case AGENT_BROWSER -> new AgentBrowserContender(agentBrowser, browser, app, files);
    };
  }

  private static Outcome attempt(Task task, Contender agent, AppApi api)
      throws InterruptedException {
    agent.begin(task.statement());
    try {
      task.script().run(agent, api);
      return agent.outcome("");
    } catch (IOException e) {
      return agent.outcome(String.valueOf(e.getMessage()).replace("\n", "\\n"));
    }
  }

  private void keep(Task task, Tool tool, Outcome outcome) throws IOException {
    outcomes.computeIfAbsent(task.name(), name -> new EnumMap<>(Tool.class)).put(tool, outcome);
    if (transcripts != null) {
      Files.writeString(
          Files.createDirectories(transcripts)
              .resolve(task.name().replaceAll("\\W+", "-") + "." + tool.label() + ".txt"),
          String.join("\n\n", outcome.transcript())
              + "\n\n"
              + (outcome.done() ? "Done." : "Failed: " + outcome.failure())
              + "\n");
    }
  }

  private void report(BenchReport report) throws IOException, InterruptedException {
    outcomes.forEach(
        (task, byTool) ->
            byTool.forEach(
                (tool, outcome) ->
                    report.note(
                        "%s, %s: %d calls, %d characters%s"
                            .formatted(
                                task,
                                tool.label(),
                                outcome.calls(),
                                outcome.characters(),
                                outcome.done() ? "" : "; FAILED: " + outcome.failure()),
                        Map.of(
                            "task",
                            task,
                            "tool",
                            tool.label(),
                            "calls",
                            outcome.calls(),
                            "characters",
                            outcome.characters(),
                            "failure",
                            outcome.failure()))));
    if (!tools.contains(Tool.USHER)) {
      return;
    }
    report.count(
        "tasks that Usher did not finish",
        outcomes.values().stream()
            .filter(byTool -> !requireNonNull(byTool.get(Tool.USHER)).done())
            .count(),
        0);
    for (Tool peer : tools.stream().filter(tool -> tool != Tool.USHER).toList()) {
      compare("calls", Outcome::calls, peer, 0.7, report);
      compare("characters", Outcome::characters, peer, 0.5, report);
    }
    report.ratio(
        "characters of tools/list, Usher / playwright-mcp",
        toolListSize,
        PlaywrightContender.toolListSize(playwrightMcp),
        1);
  }

  /** The target is against the better peer, so it must hold against each. */
  private void compare(
      String what, ToLongFunction<Outcome> figure, Tool peer, double atMost, BenchReport report) {
    List<Map<Tool, Outcome>> both =
        outcomes.values().stream()
            .filter(
                byTool ->
                    requireNonNull(byTool.get(Tool.USHER)).done()
                        && requireNonNull(byTool.get(peer)).done())
            .toList();
    report.ratio(
        "%s in the %d tasks that both finish, Usher / %s"
            .formatted(what, both.size(), peer.label()),
        both.stream().map(byTool -> byTool.get(Tool.USHER)).mapToLong(figure).sum(),
        both.stream().map(byTool -> byTool.get(peer)).mapToLong(figure).sum(),
        atMost);
  }
}
