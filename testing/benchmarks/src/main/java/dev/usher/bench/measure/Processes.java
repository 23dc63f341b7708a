package dev.usher.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs programs, and reads what {@code /proc} says about them. */
public final class Processes {
  private Processes() {}

  /** Runs a program to its end and returns what it printed. It must succeed. */
  public static String run(ProcessBuilder command) throws IOException, InterruptedException {
    // A pipe would stay open for as long as any daemon that inherits it.
    Path log = Files.createTempFile("output", ".log");
    int status = command.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    String output = Files.readString(log);
    Files.delete(log);
    if (status != 0) {
      throw new IOException(command.command() + " ended with " + status + ": " + output);
    }
    return output;
  }

  public static List<ProcessHandle> tree(ProcessHandle root) {
    return Stream.concat(Stream.of(root), root.descendants()).toList();
  }

  /** Their proportional set size in MiB, in which a page that several share counts once. */
  public static double memory(List<ProcessHandle> processes) throws IOException {
    long kibibytes = 0;
    for (ProcessHandle process : processes) {
      try {
        kibibytes += counter(Path.of("/proc/" + process.pid() + "/smaps_rollup"), "Pss:");
      } catch (IOException e) {
        // One that has exited holds no memory.
        if (process.info().command().isPresent()) {
          throw e;
        }
      }
    }
    return kibibytes / 1024.0;
  }

  /** The number on the line of a {@code /proc} file that starts with a label. */
  public static long counter(Path file, String label) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> line.startsWith(label))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  /** Closes a program's input, which asks it to end, and kills whatever of its tree outlasts it. */
  public static void end(Process process) throws IOException, InterruptedException {
    List<ProcessHandle> tree = tree(process.toHandle());
    try {
      process.getOutputStream().close();
      process.waitFor(30, TimeUnit.SECONDS);
    } finally {
      tree.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
