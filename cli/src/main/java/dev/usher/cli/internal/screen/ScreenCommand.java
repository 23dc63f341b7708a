package dev.usher.cli.internal.screen;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.serve.GatewayOptions;
import dev.usher.cli.internal.supervisor.Supervisor.Running;
import dev.usher.desktop.Desktop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code usher screen}. */
@Command(
    name = "screen",
    description = "Run a bot's private desktop, which a person can watch and take over.",
    subcommands = {
      ScreenCommand.Start.class,
      ScreenCommand.Status.class,
      ScreenCommand.Link.class,
      ScreenCommand.Release.class,
      ScreenCommand.Stop.class,
      InstallCommand.class,
      SuperviseScreenCommand.class
    })
public final class ScreenCommand {
  @Command(name = "start", description = "Start the desktop and its viewer, unless they run.")
  static final class Start implements Subcommand {
    @Mixin final Bot bot = new Bot();
    @Mixin final GatewayOptions gateway = new GatewayOptions();

    @Override
    public void run(Invocation usher) throws IOException, InterruptedException {
      // The supervisor takes the same gateway options.
      List<String> given =
          CommandSpec.forAnnotatedObject(gateway).options().stream()
              .filter(option -> option.getValue() != null)
              .map(option -> option.longestName() + "=" + absolute(option.getValue()))
              .toList();
      bot.supervise(usher, given);
      usher.print(bot.describe(usher));
    }

    /** The supervisor works in another folder. */
    private static Object absolute(Object value) {
      return value instanceof Path file ? file.toAbsolutePath() : value;
    }
  }

  @Command(name = "status", description = "Say whether it runs, and who controls it.")
  static final class Status implements Subcommand {
    @Mixin final Bot bot = new Bot();

    @Override
    public void run(Invocation usher) {
      usher.print(bot.describe(usher));
    }
  }

  @Command(name = "link", description = "Print a link from which to watch and take over.")
  static final class Link implements Subcommand {
    @Mixin final Bot bot = new Bot();

    @Option(names = "--watch-only", description = "The link does not allow taking over.")
    boolean watchOnly;

    @Override
    public void run(Invocation usher) throws IOException, InterruptedException {
      Running viewer = bot.viewer(usher);
      String link = WatchLinkSocket.ask(viewer.details().getOrDefault(Bot.SOCKET, ""), !watchOnly);
      usher.out().println(usher.json() ? new Report().with("url", link).json() : link);
    }
  }

  @Command(name = "release", description = "Take control from a person and give it to the agent.")
  static final class Release implements Subcommand {
    @Mixin final Bot bot = new Bot();

    @Override
    public void run(Invocation usher) {
      bot.desktop(usher).forceRelease();
      usher.print(bot.describe(usher));
    }
  }

  @Command(name = "stop", description = "Stop it. The browser's profile, with its logins, is kept.")
  static final class Stop implements Subcommand {
    @Mixin final Bot bot = new Bot();

    @Option(names = "--force", description = "Stop it even while a person has control.")
    boolean force;

    @Override
    public void run(Invocation usher) throws IOException, InterruptedException {
      Desktop desktop = bot.desktop(usher);
      if (force) {
        desktop.forceStop();
      } else {
        desktop.stop();
      }
      bot.awaitIdleSupervisor(usher);
      usher.print(bot.describe(usher));
    }
  }
}
