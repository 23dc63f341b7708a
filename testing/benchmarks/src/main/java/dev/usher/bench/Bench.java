package dev.usher.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.bench.agent.AgentCase;
import dev.usher.bench.cases.AheadCase;
import dev.usher.bench.cases.CallCase;
import dev.usher.bench.cases.ChangesCase;
import dev.usher.bench.cases.CliCase;
import dev.usher.bench.cases.FormCase;
import dev.usher.bench.cases.OpenCase;
import dev.usher.bench.cases.ParkCase;
import dev.usher.bench.cases.StagesCase;
import dev.usher.bench.cases.StateCase;
import dev.usher.bench.cases.TokenCase;
import dev.usher.bench.crowd.CrowdCase;
import dev.usher.bench.crowd.ScaleCase;
import dev.usher.bench.frame.FrameCase;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Size;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.TokenSite;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.testing.RealApp;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scripts/bench}. A missed target is a result, so only a case that breaks fails the run. */
@Command(name = "scripts/bench", description = "Measures Usher beside its peers.")
final class Bench implements Callable<Integer> {
  enum Case {
    OPEN,
    STAGES,
    FORM,
    CROWD,
    CALL,
    TOKEN,
    FRAME,
    SCALE,
    CLI,
    AHEAD,
    PARK,
    STATE,
    NODERED,
    GITEA,
    CHANGES,
    AGENT
  }

  @Parameters(
      paramLabel = "CASE",
      description = "Any of ${COMPLETION-CANDIDATES}, in either case. The default is all.")
  List<Case> cases = new ArrayList<>();

  @Option(names = "--quick", description = "Small sizes, to see that the cases run.")
  boolean quick;

  @Option(names = "--max-rounds", paramLabel = "N", description = "Fewer rounds, at full size.")
  int maxRounds = Integer.MAX_VALUE;

  @Option(names = "--json", description = "Print JSON with every sample. The text goes to stderr.")
  boolean json;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  @Option(names = "--agent-browser", hidden = true)
  String agentBrowser = "agent-browser";

  @Mixin final AgentCase agent = new AgentCase();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    PrintStream text = json ? System.err : System.out;
    Map<String, Object> setup = setup();
    text.println(setup);
    List<Map<String, Object>> results = new ArrayList<>();
    for (Case each : cases.isEmpty() ? List.of(Case.values()) : cases) {
      BenchReport report = new BenchReport(each.name().toLowerCase(Locale.ROOT));
      try (TokenSite site = new TokenSite()) {
        run(each, site, report);
      }
      text.println(report);
      results.add(report.toJson());
    }
    if (json) {
      System.out.println(
          new ObjectMapper()
              .valueToTree(Map.of("setup", setup, "cases", results))
              .toPrettyString());
    }
    return 0;
  }

  private void run(Case which, TokenSite site, BenchReport report) throws Exception {
    App app = site.app();
    Size size = new Size(quick, Math.max(1, maxRounds));
    switch (which) {
      case OPEN -> OpenCase.run(app, size, report);
      case STAGES -> StagesCase.run(site, size, report);
      case FORM -> FormCase.run(size, report);
      case CROWD -> CrowdCase.run(app, agentBrowser, size, report);
      case CALL -> CallCase.run(app, size, report);
      case TOKEN -> TokenCase.run(size, report);
      case FRAME -> FrameCase.run(app, size, report);
      case SCALE -> ScaleCase.run(app, size, report);
      case CLI -> CliCase.run(app, size, report);
      case AHEAD -> AheadCase.run(size, report);
      case PARK -> ParkCase.run(size, report);
      case STATE -> StateCase.run(app, size, report);
      case NODERED -> OpenCase.run(RealApp.Kind.NODE_RED, size, report);
      case CHANGES -> ChangesCase.run(size, report);
      case AGENT -> agent.run(agentBrowser, Plain.executable(), report);
      case GITEA -> OpenCase.run(RealApp.Kind.GITEA, size, report);
    }
  }

  private Map<String, Object> setup() throws IOException, InterruptedException {
    String browser = Plain.executable().toString();
    return new TreeMap<>(
        Map.of(
            "quick", quick,
            "cores", Runtime.getRuntime().availableProcessors(),
            "java", Runtime.version().toString(),
            "playwright", DriverFiles.version(),
            "browser", browser + ", " + version(browser),
            "peer", version(agentBrowser)));
  }

  private static String version(String program) throws IOException, InterruptedException {
    return Processes.run(new ProcessBuilder(program, "--version")).strip();
  }
}
