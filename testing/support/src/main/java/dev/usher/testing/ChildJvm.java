package dev.usher.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a main class in another process, on the test's own class path. */
public final class ChildJvm {
  private ChildJvm() {}

  /** The command, not yet started. Its stderr goes to the test's. */
  public static ProcessBuilder of(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.add("-Dusher.checkout=" + Checkout.path(""));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
  }
}
