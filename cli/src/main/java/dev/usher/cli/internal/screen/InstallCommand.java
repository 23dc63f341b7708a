package dev.usher.cli.internal.screen;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.desktop.internal.host.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code usher screen install}. */
@Command(name = "install", description = "Show and run the command that installs what is missing.")
final class InstallCommand implements Subcommand {
  @Option(names = "--dry-run", description = "Only show the command.")
  boolean dryRun;

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    Programs programs = Programs.here();
    Optional<String> obstacle = programs.obstacle();
    if (obstacle.isEmpty() && !dryRun) {
      usher.print(new Report().with("installed", true));
      return;
    }
    List<String> command =
        programs
            .installCommand()
            .orElseThrow(() -> unavailable("There is no apt, dnf or pacman here. ", obstacle));
    if (dryRun) {
      usher.print(new Report().with("command", String.join(" ", asRoot(command))));
      return;
    }
    if (command.get(0).equals("apt-get")) {
      // A new machine has no package lists. If this fails, the install says what matters.
      run(usher, asRoot(List.of("apt-get", "update", "-qq")));
    }
    if (run(usher, asRoot(command)) != 0 || programs.obstacle().isPresent()) {
      throw unavailable("The command above did not install everything. ", programs.obstacle());
    }
    usher.print(new Report().with("installed", true));
  }

  private static List<String> asRoot(List<String> command) {
    List<String> line = new ArrayList<>(command);
    if (!"root".equals(System.getProperty("user.name"))) {
      line.add(0, "sudo");
    }
    return line;
  }

  private static int run(Invocation usher, List<String> command)
      throws IOException, InterruptedException {
    usher.progress("$ " + String.join(" ", command));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectInput(ProcessBuilder.Redirect.INHERIT)
            .redirectErrorStream(true);
    builder.environment().put("DEBIAN_FRONTEND", "noninteractive");
    Process process = builder.start();
    process.inputReader().lines().forEach(usher::progress);
    return process.waitFor();
  }

  private static UsherException unavailable(String what, Optional<String> obstacle) {
    return new UsherException(ErrorCode.DESKTOP_UNAVAILABLE, (what + obstacle.orElse("")).strip());
  }
}
