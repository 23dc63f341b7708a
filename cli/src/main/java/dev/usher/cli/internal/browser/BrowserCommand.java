package dev.usher.cli.internal.browser;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.supervisor.Supervisor.Running;
import dev.usher.state.StateFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code usher browser}. */
@Command(
    name = "browser",
    description = {
      "Keep one Chrome running for other drivers to attach to.",
      "It is one cookie jar, and every user of this machine can reach its endpoint."
    },
    subcommands = {
      BrowserCommand.Start.class,
      BrowserCommand.Status.class,
      BrowserCommand.Endpoint.class,
      BrowserCommand.Load.class,
      BrowserCommand.Stop.class,
      DownloadCommand.class,
      SuperviseCommand.class
    })
public final class BrowserCommand {
  @Command(name = "start", description = "Start it, unless it runs.")
  static final class Start implements Subcommand {
    @Mixin final ChromeOptions options = new ChromeOptions();

    @Override
    public void run(Invocation usher) throws IOException, InterruptedException {
      SharedBrowser browser = new SharedBrowser(usher);
      usher.print(browser.describe(browser.start(options, Map.of())));
    }
  }

  @Command(name = "status", description = "Say whether it runs, and where.")
  static final class Status implements Subcommand {
    @Override
    public void run(Invocation usher) {
      SharedBrowser browser = new SharedBrowser(usher);
      Report stopped = new Report().with("running", false);
      usher.print(browser.supervisor().status().map(browser::describe).orElse(stopped));
    }
  }

  @Command(name = "endpoint", description = "Print its CDP endpoint, and nothing else.")
  static final class Endpoint implements Subcommand {
    @Option(names = "--ws", description = "The WebSocket URL instead of the http one.")
    boolean webSocket;

    @Override
    public void run(Invocation usher) {
      Running running =
          new SharedBrowser(usher)
              .supervisor()
              .status()
              .orElseThrow(
                  () ->
                      new UsherException(
                          ErrorCode.BROWSER_UNAVAILABLE,
                          "The shared Chrome is not running. Run usher browser start."));
      Object url = webSocket ? SharedBrowser.webSocket(running) : SharedBrowser.endpoint(running);
      usher.out().println(usher.json() ? new Report().with("endpoint", url).json() : url);
    }
  }

  @Command(name = "load", description = "Add a saved login to it, starting it if need be.")
  static final class Load implements Subcommand {
    @Parameters(paramLabel = "FILE", description = "A share bundle, or any file --state reads.")
    Path file = Path.of("");

    @Override
    public void run(Invocation usher) throws IOException, InterruptedException {
      StateFile saved = StateFile.read(file);
      saved.leftOut().forEach(omission -> usher.progress("Left out " + omission));
      Report loaded = new SharedBrowser(usher).load(saved.state());
      usher.print(loaded.with("cookies", saved.state().cookies().size()));
    }
  }

  @Command(name = "stop", description = "Stop it. Its profile, with every login, is kept.")
  static final class Stop implements Subcommand {
    @Override
    public void run(Invocation usher) throws IOException, InterruptedException {
      boolean stopped = new SharedBrowser(usher).supervisor().stop();
      usher.print(new Report().with("running", false).with("stopped", stopped));
    }
  }
}
