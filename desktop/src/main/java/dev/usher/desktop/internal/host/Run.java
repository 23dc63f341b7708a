package dev.usher.desktop.internal.host;

import java.nio.file.Path;
import java.util.Map;

/**
 * One start of a desktop, as every process that uses it knows it.
 *
 * @param id random, and in the environment of each of the run's processes
 * @param folder private, short enough for a socket's path, and removed when the run ends
 * @param botFolder what outlasts runs: the browser's profile and the log
 * @param leader the pid of the session script
 * @param store names the store that holds its lease
 */
public record Run(
    String id, Path folder, Path botFolder, String display, long leader, String store) {
  static final String MARKER = "USHER_DESKTOP_RUN";

  public Path vncSocket() {
    return folder.resolve("vnc");
  }

  /** The X cookie's file. */
  public Path authority() {
    return folder.resolve("Xauthority");
  }

  public Path profile() {
    return botFolder.resolve("profile");
  }

  public boolean isAlive() {
    return MarkedProcesses.carries(leader, id);
  }

  /** What a program needs to reach the display. */
  public Map<String, String> displayEnvironment() {
    return Map.of("DISPLAY", display, "XAUTHORITY", authority().toString());
  }

  /** Starts the dock's own Browser command, apart from this process, so that it outlives it. */
  public ProcessBuilder browserCommand() {
    ProcessBuilder command =
        new ProcessBuilder("setsid", "-f", "bash", folder.resolve("browser.sh").toString());
    RunFiles.setEnvironment(command, this);
    command.environment().putAll(displayEnvironment());
    command.environment().put("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + folder.resolve("bus"));
    return command
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()));
  }

  public Path log() {
    return botFolder.resolve("desktop.log");
  }
}
