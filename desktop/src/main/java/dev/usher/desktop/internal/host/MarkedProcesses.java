package dev.usher.desktop.internal.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The processes of one run. Its random id in a process's environment is the proof, which a reused
 * pid cannot give.
 */
public final class MarkedProcesses {
  private MarkedProcesses() {}

  public static List<ProcessHandle> of(String runId) {
    long self = ProcessHandle.current().pid();
    return ProcessHandle.allProcesses()
        .filter(process -> process.pid() != self && carries(process.pid(), runId))
        .toList();
  }

  static boolean carries(long pid, String runId) {
    try {
      String environment = Files.readString(Path.of("/proc/" + pid + "/environ"), ISO_8859_1);
      return ("\0" + environment).contains("\0" + Run.MARKER + "=" + runId + "\0");
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }
}
