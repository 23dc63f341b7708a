package dev.usher.desktop.internal.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import dev.usher.internal.Threads;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.MachineLocks;
import dev.usher.store.internal.StoreLock;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts, finds and ends one bot's desktop. Any number of processes may do so at once. */
public final class Lifecycle {
  public static final String BOT_NAME = "[A-Za-z0-9][A-Za-z0-9_-]{0,63}";

  private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration START_LIMIT = Duration.ofSeconds(90);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(20);
  private static final Duration PAUSE = Duration.ofMillis(50);

  /** A session ends when its stdin closes, so the pipe must not be collected while it runs. */
  private static final Set<Process> SUPERVISED = ConcurrentHashMap.newKeySet();

  /** A running desktop, and whether this call started it. */
  public record Started(Run run, boolean byThisCall) {}

  private final String bot;
  private final Path botFolder;
  private final Database database;
  private final Programs programs;

  public Lifecycle(String bot, Path botFolder, Database database, Programs programs) {
    this.bot = bot;
    this.botFolder = botFolder;
    this.database = database;
    this.programs = programs;
  }

  /** A bot's own folder below a root. The tenant's name, which may be any text, stays one level. */
  public static Path botFolder(Path root, String tenant, String bot) {
    return root.resolve(URLEncoder.encode(tenant, StandardCharsets.UTF_8).replace(".", "%2E"))
        .resolve(bot);
  }

  /** Where bots keep their folders, unless a handle names another place. */
  public static Path standardRoot() {
    return Home.state().resolve("desktops");
  }

  /** The names of a tenant's bots that have ever been started. */
  public static List<String> bots(Path root, String tenant) {
    File[] folders = botFolder(root, tenant, "").toFile().listFiles();
    return Stream.of(folders == null ? new File[0] : folders)
        .filter(folder -> new File(folder, "run.json").isFile())
        .map(File::getName)
        .filter(name -> name.matches(BOT_NAME))
        .toList();
  }

  public Optional<Run> running() {
    return recorded().filter(Run::isAlive);
  }

  public Started start(int width, int height) {
    programs
        .obstacle()
        .ifPresent(
            reason -> {
              throw new UsherException(ErrorCode.DESKTOP_UNAVAILABLE, reason);
            });
    try (StoreLock unused =
        new MachineLocks(botFolder)
            .lock("start of the desktop of " + bot, START_LIMIT.multipliedBy(2))) {
      Optional<Run> earlier = recorded();
      if (earlier.filter(Run::isAlive).isPresent()) {
        return new Started(earlier.get(), false);
      }
      earlier.ifPresent(Lifecycle::end);
      return new Started(launch(width + "x" + height), true);
    } catch (IOException e) {
      throw new UsherException(
          ErrorCode.DESKTOP_UNAVAILABLE, "Cannot start the desktop of " + bot + ": " + e, e);
    }
  }

  private Run launch(String size) throws IOException {
    PrivateFiles.folder(botFolder);
    Path folder = Files.createTempDirectory("usher-desktop-");
    Run draft =
        new Run(UUID.randomUUID().toString(), folder, botFolder, "", 0, database.toString());
    boolean ready = false;
    try {
      RunFiles.write(draft, programs);
      String xServer = programs.xServer().orElseThrow().toString();
      ProcessBuilder command =
          new ProcessBuilder("setsid", "bash", "session.sh", xServer, size)
              .directory(folder.toFile())
              .redirectError(PrivateFiles.touch(draft.log()).toFile());
      RunFiles.setEnvironment(command, draft);
      Process session = command.start();
      SUPERVISED.add(session);
      CompletableFuture<?> unused = session.onExit().thenAccept(SUPERVISED::remove);
      String display = ":" + awaitDisplay(session, draft);
      Run run = new Run(draft.id(), folder, botFolder, display, session.pid(), draft.store());
      record(run);
      ready = true;
      return run;
    } finally {
      if (!ready) {
        end(draft);
      }
    }
  }

  private String awaitDisplay(Process session, Run draft) throws IOException {
    try {
      long deadline = System.nanoTime() + START_LIMIT.toNanos();
      while (System.nanoTime() - deadline < 0
          && !session.waitFor(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
        if (session.inputReader().ready()) {
          return session.inputReader().readLine();
        }
      }
    } catch (InterruptedException e) {
      throw Threads.interrupted("starting the desktop of " + bot, e);
    }
    throw new UsherException(
        ErrorCode.DESKTOP_UNAVAILABLE,
        "The desktop of " + bot + " did not start. The reason is in " + draft.log() + ".");
  }

  /** Ends a run and returns once nothing of it is left. Ending it again is harmless. */
  public static void end(Run run) {
    // The session script ends its parts in the right order. This mends what it could not.
    if (run.isAlive()) {
      ProcessHandle.of(run.leader()).ifPresent(ProcessHandle::destroy);
    } else if (run.leader() == 0) {
      MarkedProcesses.of(run.id()).forEach(ProcessHandle::destroy);
    }
    long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
    try {
      while (!MarkedProcesses.of(run.id()).isEmpty() && System.nanoTime() - deadline < 0) {
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    MarkedProcesses.of(run.id()).forEach(ProcessHandle::destroyForcibly);
    try (Stream<Path> files = Files.exists(run.folder()) ? Files.walk(run.folder()) : Stream.of()) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      LOG.debug("Could not remove {}", run.folder(), e);
    }
  }

  private void record(Run run) throws IOException {
    PrivateFiles.write(
        botFolder.resolve("run.json"),
        JSON.writeValueAsBytes(
            JSON.createObjectNode()
                .put("id", run.id())
                .put("folder", run.folder().toString())
                .put("display", run.display())
                .put("leader", run.leader())
                .put("store", run.store())));
  }

  /** The last run, which may have ended. A file that makes no sense names none. */
  private Optional<Run> recorded() {
    try {
      JsonNode run = JSON.readTree(Files.readAllBytes(botFolder.resolve("run.json")));
      Path folder = Path.of(run.path("folder").asText());
      return String.valueOf(folder.getFileName()).startsWith("usher-desktop-")
          ? Optional.of(
              new Run(
                  run.path("id").asText(),
                  folder,
                  botFolder,
                  run.path("display").asText(),
                  run.path("leader").asLong(),
                  run.path("store").asText()))
          : Optional.empty();
    } catch (IOException neverStarted) {
      return Optional.empty();
    }
  }
}
