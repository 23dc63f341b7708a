package dev.usher.session.internal.driver.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Router;
import dev.usher.session.internal.driver.router.Wire;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The driver's Node process and its pipes. It exits, and takes its browsers with it, when its input
 * closes, which the system sees to however the JVM ends.
 */
public final class DriverProcess implements Wire {
  private static final Logger LOG = LoggerFactory.getLogger(DriverProcess.class);
  private static final Duration EXITING = Duration.ofSeconds(30);
  private static final byte[] END = {};

  /** Under load Node would grow its heap to several times what is live, and never give it back. */
  private static final List<String> LEAN_HEAP =
      List.of("--max-semi-space-size=8", "--heap-growing-percent=30");

  public final Router router = new Router(this);

  /** Only this user can enter it, and it goes when the driver does. */
  final Path scratch;

  private final Process process;
  private final Set<ProcessHandle> browsers = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<@Nullable Void> gone = new CompletableFuture<>();

  /**
   * The driver blocks while its output is unread, so a caller who wrote directly could deadlock.
   */
  private final BlockingQueue<byte[]> outgoing = new LinkedBlockingQueue<>();

  DriverProcess() {
    ProcessBuilder command =
        DriverFiles.command("run-driver").redirectError(ProcessBuilder.Redirect.INHERIT);
    command.command().addAll(1, LEAN_HEAP);
    Path folder = null;
    try {
      // Profiles and raw traces go here, so that they can be removed even if the driver is killed.
      folder = Files.createTempDirectory("usher-");
      for (String variable : List.of("TMPDIR", "TEMP", "TMP")) {
        command.environment().put(variable, folder.toString());
      }
      process = command.start();
      scratch = folder;
    } catch (IOException e) {
      remove(folder);
      throw new UsherException(
          ErrorCode.BROWSER_UNAVAILABLE,
          "Playwright's driver did not start: "
              + e.getMessage()
              + ". If its Node.js cannot run here, set PLAYWRIGHT_NODEJS_PATH to one that can.",
          e);
    }
    Threads.named("driver-writer").newThread(this::write).start();
    Threads.named("driver-reader").newThread(this::read).start();
  }

  @Override
  public void send(JsonObject message) {
    if (router.isAlive()) {
      outgoing.add(Json.encode(message));
    }
  }

  private void write() {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(process.getOutputStream()))) {
      for (byte[] message = outgoing.take(); message.length > 0; message = outgoing.take()) {
        out.writeInt(Integer.reverseBytes(message.length));
        out.write(message);
        if (outgoing.isEmpty()) {
          out.flush();
        }
      }
    } catch (IOException | InterruptedException e) {
      LOG.debug("The pipe to Playwright's driver has closed");
    }
  }

  private void read() {
    try (DataInputStream in = new DataInputStream(process.getInputStream())) {
      while (true) {
        byte[] message = new byte[Integer.reverseBytes(in.readInt())];
        in.readFully(message);
        receive(message);
      }
    } catch (IOException e) {
      LOG.debug("The pipe from Playwright's driver has closed");
    } finally {
      router.lost(this, "Playwright's driver has exited.");
      reap();
    }
  }

  private void receive(byte[] message) {
    JsonReader reader = new JsonReader(new StringReader(new String(message, UTF_8)));
    // A page chooses how deep its values are, and one session's value must not end all sessions.
    reader.setNestingLimit(Integer.MAX_VALUE);
    try {
      router.receive(this, JsonParser.parseReader(reader).getAsJsonObject(), message.length);
    } catch (RuntimeException | StackOverflowError e) {
      LOG.warn(
          "A message from Playwright's driver was dropped: {} at {}",
          e.getClass().getName(),
          Stream.of(e.getStackTrace()).limit(5).toList());
    }
  }

  /** Notes the driver's children while they can still be proven to be its own. */
  void noteBrowsers() {
    browsers.removeIf(browser -> !browser.isAlive());
    process.descendants().forEach(browsers::add);
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  /** Asks the driver to exit, and waits until it and its browsers have. */
  void close() {
    noteBrowsers();
    outgoing.add(END);
    if (!Futures.settles(gone, EXITING)) {
      process.destroyForcibly();
      Futures.settles(gone, EXITING);
    }
  }

  /** A handle holds its process's start time, so it never ends another that reused the pid. */
  private void reap() {
    outgoing.add(END);
    Futures.settles(process.onExit(), Duration.ofSeconds(2));
    process.destroyForcibly();
    browsers.forEach(ProcessHandle::destroyForcibly);
    remove(scratch);
    gone.complete(null);
  }

  private static void remove(@Nullable Path folder) {
    // A browser that is being killed may still add a file.
    for (int attempt = 1; folder != null && Files.exists(folder) && attempt <= 5; attempt++) {
      try {
        DriverFiles.delete(folder);
      } catch (IOException e) {
        LOG.debug("Attempt {} to remove {} failed", attempt, folder, e);
      }
    }
  }
}
