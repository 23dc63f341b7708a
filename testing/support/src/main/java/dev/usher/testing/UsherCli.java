package dev.usher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs {@code usher} as a user does: in its own process, working folder and home folder. It runs
 * the packaged jar when this build has made one, as in the acceptance module under {@code mvn
 * verify}, and otherwise the same classes from the class path.
 */
public final class UsherCli {
  private static final long DEADLINE_SECONDS = 180;

  private final Path folder;
  private final Path home;
  private final Map<String, String> environment;

  private UsherCli(Path folder, Path home, Map<String, String> environment) {
    this.folder = folder;
    this.home = home;
    this.environment = environment;
  }

  /** Works in a folder, with a store of its own under it. */
  public static UsherCli in(Path folder) {
    return new UsherCli(folder, folder.resolve(".usher-home"), Map.of());
  }

  /** The same store and variables, from another working folder. */
  public UsherCli from(Path other) {
    return new UsherCli(other, home, environment);
  }

  /** The same, with one more environment variable. */
  public UsherCli env(String name, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(name, value);
    return new UsherCli(folder, home, more);
  }

  /** The value of {@code USHER_HOME}. */
  public Path home() {
    return home;
  }

  /** Runs a command to its end, with nothing on stdin. */
  public Result run(String... arguments) {
    return run(command(arguments));
  }

  /** Runs any program to its end, with nothing on stdin. */
  public static Result run(ProcessBuilder command) {
    try (Running running = new Running(command)) {
      running.process.getOutputStream().close();
      return running.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts a command that serves or waits. */
  public Running start(String... arguments) {
    return new Running(command(arguments));
  }

  /** The command, not yet started, for a test that needs its pipes. */
  public ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(launcher());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().remove("USHER_STORE");
    builder.environment().remove("USHER_KEYSET");
    builder.environment().put("USHER_HOME", home.toString());
    builder.environment().putAll(environment);
    return builder;
  }

  private static List<String> launcher() {
    try {
      Class<?> main = Class.forName("dev.usher.cli.Main");
      Path code = Path.of(main.getProtectionDomain().getCodeSource().getLocation().toURI());
      List<String> unpackaged = ChildJvm.of(main).command();
      if (Files.isDirectory(code)) {
        return unpackaged;
      }
      List<String> packaged = new ArrayList<>(unpackaged.subList(0, unpackaged.indexOf("-cp")));
      packaged.addAll(List.of("-jar", code.toString()));
      return packaged;
    } catch (ClassNotFoundException | URISyntaxException e) {
      throw new IllegalStateException("This module's tests do not depend on usher-cli", e);
    }
  }

  /** How a command ended, and all that it wrote. */
  public record Result(int status, String out, String err) {
    private static final Pattern FIELD = Pattern.compile("(?m)^([A-Z_]+)=(.*)$");

    /** The {@code NAME=value} lines of stdout, in order. */
    public Map<String, String> fields() {
      Map<String, String> fields = new LinkedHashMap<>();
      FIELD.matcher(out).results().forEach(line -> fields.put(line.group(1), line.group(2)));
      return fields;
    }

    /** This result, if the command succeeded; otherwise the test fails with its output. */
    public Result ok() {
      if (status != 0) {
        throw new AssertionError("The command failed: " + this);
      }
      return this;
    }
  }

  /** A command under way. Closing it sends SIGTERM and waits. */
  public static final class Running implements AutoCloseable {
    private final Path out;
    private final Path err;
    private final Process process;

    /** Starts any program. */
    public Running(ProcessBuilder command) {
      try {
        out = Files.createTempFile("usher-", ".out");
        err = Files.createTempFile("usher-", ".err");
        process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    public Process process() {
      return process;
    }

    /** Waits for stdout to match a pattern, and returns its last group, or else the match. */
    public String awaitOut(String pattern) {
      return await(() -> read(out), pattern);
    }

    /** As {@link #awaitOut}, on stderr. */
    public String awaitErr(String pattern) {
      return await(() -> read(err), pattern);
    }

    /** Waits for the command to end. */
    public Result finish() {
      if (!ends(TimeUnit.SECONDS.toMillis(DEADLINE_SECONDS))) {
        throw new AssertionError("The command did not end:\n" + read(out) + read(err));
      }
      return new Result(process.exitValue(), read(out), read(err));
    }

    private String await(Supplier<String> text, String pattern) {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DEADLINE_SECONDS);
      while (true) {
        boolean over = ends(50) || System.nanoTime() - deadline > 0;
        Matcher match = Pattern.compile(pattern, Pattern.MULTILINE).matcher(text.get());
        if (match.find()) {
          return match.group(match.groupCount());
        }
        if (over) {
          throw new AssertionError("Nothing matched " + pattern + ":\n" + read(out) + read(err));
        }
      }
    }

    private boolean ends(long millis) {
      try {
        return process.waitFor(millis, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        process.destroyForcibly();
        Thread.currentThread().interrupt();
        throw new AssertionError("Interrupted while waiting for a command", e);
      }
    }

    private static String read(Path file) {
      try {
        return new String(Files.readAllBytes(file), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      process.destroy();
      if (!ends(30_000)) {
        process.destroyForcibly();
      }
      try {
        Files.deleteIfExists(out);
        Files.deleteIfExists(err);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
