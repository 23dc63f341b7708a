package dev.usher.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** How this process names itself to those that wait for it. */
public final class ThisProcess {
  /** Such as {@code process 4711 on build-3}. */
  public static final String NAME =
      "process " + ProcessHandle.current().pid() + host().map(name -> " on " + name).orElse("");

  private ThisProcess() {}

  /** Not {@code InetAddress.getLocalHost}, which can wait seconds for DNS. */
  private static Optional<String> host() {
    try {
      return Optional.of(Files.readString(Path.of("/proc/sys/kernel/hostname")).strip());
    } catch (IOException notLinux) {
      return Home.variable("COMPUTERNAME").or(() -> Home.variable("HOSTNAME"));
    }
  }
}
