package dev.usher.bench.cases;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.McpProcess;
import dev.usher.testing.RealApp;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** What {@code changes} costs on Gitea, beside the same action without them and then a snapshot. */
public final class ChangesCase {
  private final McpProcess server;
  private final String session;

  private ChangesCase(McpProcess server) throws IOException {
    this.server = server;
    McpProcess.Result opened =
        server.call(
            "session_open", Map.of("env", "local", "user", "alice", "path", "/repo/create"));
    opened.requireSuccess();
    session = new ObjectMapper().readTree(opened.text()).path("session").asText();
  }

  public static void run(Size size, BenchReport report) throws Exception {
    try (RealApp gitea = RealApp.start(RealApp.Kind.GITEA, Map.of())) {
      McpProcess server = new McpProcess(new App(gitea.adapterFile(), gitea.url()).usher("mcp"));
      try {
        ChangesCase tab = new ChangesCase(server);
        tab.race(
            "a click that opens or closes a menu",
            "browser_click",
            Map.of("selector", "role=menu[name=\"Create…\"] >> .text"),
            size,
            report);
        tab.race(
            "a click on a checkbox",
            "browser_click",
            Map.of("selector", "text=Initialize Repository"),
            size,
            report);
        tab.race(
            "a click that loads a page",
            "browser_click",
            Map.of("selector", "#navbar >> text=Issues"),
            size,
            report);
      } finally {
        server.end();
      }
    }
  }

  private void race(
      String what, String tool, Map<String, Object> arguments, Size size, BenchReport report)
      throws Exception {
    Race race = new Race();
    Series with =
        race.enter(
            what + ", with changes",
            "ms",
            () -> Work.millis(() -> call(tool, arguments, Map.of())));
    Series without =
        race.enter(
            "without, and a snapshot",
            "ms",
            () ->
                Work.millis(
                    () -> {
                      call(tool, arguments, Map.of("changes", false));
                      call("browser_snapshot", Map.of(), Map.of());
                    }));
    race.run(size.of(3, 0), size.rounds(11, 1), OpenCase.PAUSE);
    report.compare(with, without, 1.2);
  }

  private void call(String tool, Map<String, Object> arguments, Map<String, Object> more)
      throws IOException {
    Map<String, Object> all = new HashMap<>(arguments);
    all.putAll(more);
    all.put("session", session);
    server.call(tool, all).requireSuccess();
  }
}
