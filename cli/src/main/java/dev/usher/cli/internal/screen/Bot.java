package dev.usher.cli.internal.screen;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.supervisor.Supervisor;
import dev.usher.cli.internal.supervisor.Supervisor.Running;
import dev.usher.desktop.Desktop;
import dev.usher.desktop.DesktopStatus;
import dev.usher.desktop.internal.host.Lifecycle;
import dev.usher.internal.Home;
import dev.usher.internal.Retries;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The bot that {@code --bot} names: its desktop, and the supervisor that serves its viewer. */
final class Bot {
  static final String SOCKET = "socket";
  static final String VIEWER = "viewer";

  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final Duration EXITING = Duration.ofSeconds(30);

  @Option(names = "--bot", paramLabel = "NAME", description = "Which bot. Default: default.")
  String name = "default";

  Desktop desktop(Invocation usher) {
    return Desktop.builder(name).store(usher.store()).tenant(usher.tenant()).build();
  }

  Path supervisorFolder(Invocation usher) {
    return Lifecycle.botFolder(Home.state().resolve("screens"), usher.tenant(), name);
  }

  Report describe(Invocation usher) {
    DesktopStatus status = desktop(usher).status();
    Report report =
        new Report()
            .with("bot", name)
            .with("running", status.isRunning())
            .with("state", status.state().toString());
    if (status.isRunning()) {
      report = report.with("display", status.display().orElseThrow());
      Running viewer = supervisor(usher).status().orElse(null);
      if (viewer != null) {
        report = report.with(VIEWER, viewer.details().getOrDefault(VIEWER, ""));
      }
    }
    return report.with("message", status.message());
  }

  /** The supervisor, started with these gateway options unless it runs. */
  Running supervise(Invocation usher, List<String> options)
      throws IOException, InterruptedException {
    awaitIdleSupervisor(usher);
    List<String> arguments = new ArrayList<>(List.of("screen", "supervise"));
    arguments.addAll(List.of("--bot=" + name, "--tenant=" + usher.tenant()));
    arguments.addAll(options);
    Map<String, String> store =
        usher
            .storeUrl()
            .or(() -> Home.variable("USHER_STORE"))
            // The supervisor works in another folder, where a relative path would miss.
            .map(url -> url.startsWith("jdbc:sqlite:") ? "jdbc:sqlite:" + usher.store() : url)
            .map(url -> Map.of("USHER_STORE", url))
            .orElse(Map.of());
    return supervisor(usher).start(arguments, store);
  }

  /** The supervisor of a running desktop. One that a program started gets a viewer here. */
  Running viewer(Invocation usher) throws IOException, InterruptedException {
    DesktopStatus status = desktop(usher).status();
    if (!status.isRunning()) {
      throw new UsherException(
          ErrorCode.DESKTOP_UNAVAILABLE, status.message() + " See usher screen start --help.");
    }
    return supervise(usher, List.of());
  }

  /** A supervisor ends by itself soon after its desktop. Stopping it could hit a racing start's. */
  void awaitIdleSupervisor(Invocation usher) {
    Desktop desktop = desktop(usher);
    Retries.until(
        PAUSE,
        EXITING,
        "waiting for the supervisor to end",
        () -> supervisor(usher).status().isEmpty() || desktop.status().isRunning());
  }

  private Supervisor supervisor(Invocation usher) {
    return new Supervisor(supervisorFolder(usher));
  }
}
