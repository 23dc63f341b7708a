package dev.usher.cli.internal.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Starts, finds and stops the one supervisor of a folder. The supervisor is a hidden {@code usher}
 * command that holds a {@link Supervision}. Starts and stops that race take turns, and only a
 * process whose pid and start time were written down is ever signalled.
 */
public final class Supervisor {
  static final Duration GRACE = Duration.ofSeconds(30);
  private static final Duration TO_START = Duration.ofMinutes(3);
  private static final long POLL_MILLIS = 50;

  /** A supervisor that is ready, and what it said then. */
  public record Running(long pid, Map<String, String> details) {}

  private final Path folder;

  public Supervisor(Path folder) {
    this.folder = folder;
  }

  public Optional<Running> status() {
    return Ledger.read(folder)
        .filter(ledger -> !ledger.details().isEmpty() && ledger.supervisor().find().isPresent())
        .map(ledger -> new Running(ledger.supervisor().pid(), ledger.details()));
  }

  /**
   * Returns once a supervisor is ready, running {@code usher} with these arguments if none is.
   *
   * @param environment added to this process's; secrets go here, never among the arguments
   * @throws UsherException with the code and message that the supervisor failed with
   */
  public Running start(List<String> arguments, Map<String, String> environment)
      throws IOException, InterruptedException {
    return start(arguments, environment, folder);
  }

  /** As {@link #start(List, Map)}, for a supervisor that works in another folder than its own. */
  public Running start(List<String> arguments, Map<String, String> environment, Path workIn)
      throws IOException, InterruptedException {
    try (FileChannel unused = takeTurn()) {
      Optional<Running> running = status();
      return running.isPresent()
          ? running.get()
          : awaitReady(spawn(arguments, environment, workIn));
    }
  }

  /** Ends the supervisor and its children. Returns whether it was running. */
  public boolean stop() throws IOException, InterruptedException {
    try (FileChannel unused = takeTurn()) {
      Optional<Ledger> ledger = Ledger.read(folder);
      if (ledger.isEmpty()) {
        return false;
      }
      boolean wasRunning = ledger.get().supervisor().find().isPresent();
      end(ledger.get().supervisor());
      for (KnownProcess child : ledger.get().children()) {
        end(child);
      }
      Ledger.delete(folder);
      return wasRunning;
    }
  }

  private static void end(KnownProcess process) throws InterruptedException {
    if (!process.end(GRACE)) {
      throw new UsherException(
          ErrorCode.TIMED_OUT, "Process " + process.pid() + " will not end. Try again later.");
    }
  }

  private FileChannel takeTurn() throws IOException {
    Path file = PrivateFiles.touch(PrivateFiles.folder(folder).resolve("turn.lock"));
    FileChannel turn = FileChannel.open(file, WRITE);
    turn.lock();
    return turn;
  }

  private Process spawn(List<String> arguments, Map<String, String> environment, Path workIn)
      throws IOException {
    List<String> command = new ArrayList<>();
    // So that closing the terminal, or a Ctrl-C meant for a script, does not reach it.
    Stream.of("/usr/bin/setsid", "/bin/setsid", "/usr/bin/nohup")
        .filter(tool -> Files.isExecutable(Path.of(tool)))
        .findFirst()
        .ifPresent(command::add);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms16m", "-cp", classPath()));
    command.add("dev.usher.cli.Main");
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workIn.toFile())
            .redirectErrorStream(true)
            .redirectOutput(PrivateFiles.touch(log()).toFile());
    builder.environment().put("USHER_HOME", Home.state().toString());
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    return process;
  }

  /** This program's class path, in a form that means the same in any folder. */
  public static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(joining(File.pathSeparator));
  }

  private Running awaitReady(Process process) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TO_START.toNanos();
    while (System.nanoTime() - deadline < 0) {
      Optional<Running> running = status();
      if (running.isPresent()) {
        return running.get();
      }
      // With status 0 it gave way to one whose own starter was killed, which is then awaited.
      if (!process.isAlive() && (process.exitValue() != 0 || !isClaimed())) {
        throw failure();
      }
      Thread.sleep(POLL_MILLIS);
    }
    process.destroy();
    throw new UsherException(ErrorCode.TIMED_OUT, "It was not ready in time. See " + log() + ".");
  }

  private boolean isClaimed() {
    return Ledger.read(folder).flatMap(ledger -> ledger.supervisor().find()).isPresent();
  }

  /** The {@code code: message} line that the supervisor ended with. */
  private UsherException failure() throws IOException {
    for (String line : new String(Files.readAllBytes(log()), UTF_8).lines().toList()) {
      for (ErrorCode code : ErrorCode.values()) {
        if (line.startsWith(code + ": ")) {
          return new UsherException(code, line.substring((code + ": ").length()));
        }
      }
    }
    return new UsherException(ErrorCode.INTERNAL_ERROR, "It did not start. See " + log() + ".");
  }

  private Path log() {
    return folder.resolve("supervisor.log");
  }
}
