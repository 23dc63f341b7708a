package dev.usher.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the apps under {@code examples/apps}, running on a free loopback port with data of its
 * own. It stops when closed, or else when the JVM exits. Tests that use it carry
 * {@code @Tag("services")}.
 */
public final class RealApp implements AutoCloseable {
  /** Every user's password. */
  public static final String PASSWORD = "Correct-Horse-9";

  /** The seed of every user who has TOTP. */
  public static final String TOTP_SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

  private static final Duration START_LIMIT = Duration.ofMinutes(4);
  private static final int GITEA_TOTP_USERS = 8;
  private static final Map<Kind, RealApp> SHARED = new EnumMap<>(Kind.class);

  /** The apps, each with a path that answers 200 once it is ready. */
  public enum Kind {
    NODE_RED("/auth/login"),
    VERDACCIO("/-/ping"),
    GITEA("/user/login"),
    MAILPIT("/readyz"),
    SPRING_SECURITY("/login"),
    KEYCLOAK("/realms/acme");

    private final String readyPath;

    Kind(String readyPath) {
      this.readyPath = readyPath;
    }

    private String folder() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private final Kind kind;
  private final Map<String, String> settings;
  private final Path data;
  private final int port = Ports.reserve();
  private final AtomicInteger totpUsersTaken = new AtomicInteger(1);
  private volatile @Nullable Process process;

  private RealApp(Kind kind, Map<String, String> settings) {
    this.kind = kind;
    this.settings = Map.copyOf(settings);
    try {
      data = Files.createTempDirectory("usher-" + kind.folder() + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The one instance that this JVM's tests share. Do not close it or lock its users out. */
  public static synchronized RealApp shared(Kind kind) {
    return SHARED.computeIfAbsent(kind, unused -> start(kind, Map.of()));
  }

  /** A new instance. Its start script's first lines name the settings, such as BASE_PATH. */
  public static RealApp start(Kind kind, Map<String, String> settings) {
    RealApp app = new RealApp(kind, settings);
    Runtime.getRuntime().addShutdownHook(new Thread(app::close));
    app.restart();
    return app;
  }

  /** The app's URL, with its base path and no trailing slash. */
  public String url() {
    return "http://"
        + settings.getOrDefault("APP_HOST", "127.0.0.1")
        + ":"
        + port
        + settings.getOrDefault("BASE_PATH", "");
  }

  /** This app's file in {@code examples/adapters}, which reads {@link #environment()}. */
  public Path adapterFile() {
    return Checkout.path("examples/adapters/" + kind.folder() + ".yaml");
  }

  /** The environment variables that the app's adapter reads. */
  public Map<String, String> environment() {
    return Map.of("APP_URL", url(), "APP_PASSWORD", PASSWORD, "APP_TOTP", TOTP_SEED);
  }

  /**
   * A user with TOTP whom no other test has had, so none of their codes is spent: carol2, then
   * carol3, and so on. The adapters of Gitea and Keycloak list them up to carol8.
   */
  public String unusedTotpUser() {
    int number = totpUsersTaken.incrementAndGet();
    String name = "carol" + number;
    if (kind == Kind.KEYCLOAK) {
      new KeycloakAdmin(this).copyCarol(name);
    } else if (kind != Kind.GITEA || number > GITEA_TOTP_USERS) {
      throw new IllegalStateException(kind + " has no unused TOTP user; start another instance");
    }
    return name;
  }

  /** All that the server has printed. Gitea prints {@code request METHOD PATH STATUS} lines. */
  public String log() {
    try {
      return Files.readString(logFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stops the server if it runs, and starts it on the same port and data. */
  public void restart() {
    stop();
    Path script = Checkout.path("examples/apps/" + kind.folder() + "/start");
    ProcessBuilder command =
        new ProcessBuilder(script.toString(), data.toString(), Integer.toString(port))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()));
    command.environment().putAll(settings);
    try {
      Process started = command.start();
      process = started;
      awaitReady(started);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while " + kind + " started", e);
    }
  }

  private void awaitReady(Process started) throws InterruptedException {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (!isReady()) {
      if (!started.isAlive() || System.nanoTime() - deadline > 0) {
        stop();
        throw new IllegalStateException(kind + " did not start:\n" + log());
      }
      Thread.sleep(200);
    }
  }

  private boolean isReady() {
    try {
      HttpURLConnection probe =
          (HttpURLConnection) URI.create(url() + kind.readyPath).toURL().openConnection();
      probe.setReadTimeout(10_000);
      int status = probe.getResponseCode();
      probe.disconnect();
      return status == 200;
    } catch (IOException notListeningYet) {
      return false;
    }
  }

  /** Stops the server and keeps its data, for {@link #restart()}. */
  public void stop() {
    Process running = process;
    if (running != null) {
      running.descendants().forEach(ProcessHandle::destroyForcibly);
      running.destroyForcibly().onExit().join();
    }
  }

  private Path logFile() {
    return data.resolve("server.log");
  }

  @Override
  public synchronized void close() {
    stop();
    if (Files.exists(data)) {
      try (Stream<Path> files = Files.walk(data)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
