package dev.usher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A private PostgreSQL server on a free loopback port, which ends with the test JVM. */
public final class Postgres {
  public static final String PASSWORD = "pg-Test-Password-7";

  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
  private static @Nullable Postgres shared;

  private final AtomicInteger schemas = new AtomicInteger();
  private final Path programs = findPrograms();
  private final Path folder;
  private final int port = Ports.reserve();
  private boolean running;

  private Postgres() throws IOException {
    folder = Files.createTempDirectory("usher-postgres-");
    Files.writeString(folder.resolve("password"), PASSWORD);
    if (ROOT) {
      run(List.of("chown", "-R", "nobody", folder.toString()));
    }
    program(
        "initdb", "-D", "data", "-U", "usher", "-A", "md5", "--pwfile=password", "-N", "-EUTF8");
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
  }

  /** The one server of this JVM, running. A test that stops it starts it again. */
  public static synchronized Postgres shared() {
    if (shared == null) {
      try {
        shared = new Postgres();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    shared.start();
    return shared;
  }

  /** The JDBC URL, with its password, of a new and empty schema. */
  public String newUrl() {
    String server = "jdbc:postgresql://127.0.0.1:%d/postgres?user=usher&password=%s";
    String url = server.formatted(port, PASSWORD);
    String schema = "test" + schemas.incrementAndGet();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA " + schema);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return url + "&currentSchema=" + schema;
  }

  public synchronized void start() {
    if (!running) {
      String options = "-p " + port + " -h 127.0.0.1 -k '' -F -N 200";
      program("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options);
      running = true;
    }
  }

  /** Stops the server, cutting off its clients. */
  public synchronized void stop() {
    if (running) {
      program("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast");
      running = false;
    }
  }

  private void remove() {
    stop();
    run(List.of("rm", "-rf", folder.toString()));
  }

  private void program(String name, String... arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      // PostgreSQL refuses to run as root.
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.add(programs.resolve(name).toString());
    command.addAll(List.of(arguments));
    run(command);
  }

  private void run(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed: " + output);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path findPrograms() {
    File[] debian = new File("/usr/lib/postgresql").listFiles();
    return Stream.concat(
            Arrays.stream(debian == null ? new File[0] : debian)
                .map(v -> v.toPath().resolve("bin")),
            Arrays.stream(System.getenv().getOrDefault("PATH", "").split(":", -1)).map(Path::of))
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("No PostgreSQL. Run scripts/setup/postgres."));
  }
}
