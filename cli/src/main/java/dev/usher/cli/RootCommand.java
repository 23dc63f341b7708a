package dev.usher.cli;

import dev.usher.cli.internal.CommonOptions;
import dev.usher.cli.internal.FailureReport;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.Terminal;
import dev.usher.cli.internal.Timespan;
import dev.usher.cli.internal.Version;
import dev.usher.cli.internal.browser.BrowserCommand;
import dev.usher.cli.internal.call.CallCommand;
import dev.usher.cli.internal.check.CheckCommand;
import dev.usher.cli.internal.demo.DemoCommand;
import dev.usher.cli.internal.doctor.DoctorCommand;
import dev.usher.cli.internal.init.InitCommand;
import dev.usher.cli.internal.login.LoginsCommand;
import dev.usher.cli.internal.login.LogoutCommand;
import dev.usher.cli.internal.login.OpenCommand;
import dev.usher.cli.internal.login.PasskeyCommand;
import dev.usher.cli.internal.login.ShowTraceCommand;
import dev.usher.cli.internal.login.TokenCommand;
import dev.usher.cli.internal.mcp.McpCommand;
import dev.usher.cli.internal.overview.HandoffsCommand;
import dev.usher.cli.internal.overview.SessionsCommand;
import dev.usher.cli.internal.screen.ScreenCommand;
import dev.usher.cli.internal.serve.ServeCommand;
import dev.usher.cli.internal.share.ShareCommand;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** Parses the command line and runs the subcommand that it names. */
@Command(
    name = "usher",
    description = "Isolated, logged-in browsers for agents and tests.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Version.class,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      " 0:done",
      " 1:failed",
      " 2:declined",
      " 3:timed out",
      " 4:unpaired",
      " 5:login refused, or a person is needed",
      "64:bad usage or configuration"
    })
final class RootCommand {
  /** Each is a {@link Subcommand}, or a group whose {@code subcommands} are. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          // In the order that --help lists them.
          DemoCommand.class,
          TokenCommand.class,
          OpenCommand.class,
          CheckCommand.class,
          InitCommand.class,
          LoginsCommand.class,
          LogoutCommand.class,
          PasskeyCommand.class,
          ShowTraceCommand.class,
          DoctorCommand.class,
          McpCommand.class,
          CallCommand.class,
          ServeCommand.class,
          SessionsCommand.class,
          HandoffsCommand.class,
          ShareCommand.class,
          BrowserCommand.class,
          ScreenCommand.class);

  @Mixin final CommonOptions options = new CommonOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private RootCommand() {}

  /** Runs a command line and returns its exit status. Every failure is reported, none thrown. */
  static int execute(Terminal terminal, String... arguments) {
    RootCommand root = new RootCommand();
    try {
      ParseResult parsed = root.parser(terminal, List.of(arguments)).parseArgs(arguments);
      if (!CommandLine.printHelpIfRequested(parsed)) {
        Subcommand command = chosen(parsed);
        try (Invocation invocation = new Invocation(root.options, terminal)) {
          command.run(invocation);
        }
      }
      return 0;
    } catch (Exception | Error e) {
      return FailureReport.report(e, terminal);
    }
  }

  private CommandLine parser(Terminal terminal, List<String> arguments) {
    CommandLine parser = new CommandLine(this);
    neededFor(arguments).forEach(parser::addSubcommand);
    return parser
        .setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Duration.class, new Timespan());
  }

  /** Inspecting a command loads the libraries it uses, so only those named are inspected. */
  private static List<Class<?>> neededFor(List<String> arguments) {
    if (arguments.equals(List.of("--version"))) {
      return List.of();
    }
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> arguments.contains(command.getAnnotation(Command.class).name()))
            .toList();
    boolean wantsHelp = arguments.contains("--help") || arguments.contains("-h");
    return named.isEmpty() || wantsHelp ? COMMANDS : named;
  }

  private static Subcommand chosen(ParseResult parsed) {
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine last = path.get(path.size() - 1);
    if (last.getCommandSpec().userObject() instanceof Subcommand command) {
      return command;
    }
    throw new ParameterException(
        last, "Name a command: " + String.join(", ", last.getSubcommands().keySet()) + ".");
  }
}
