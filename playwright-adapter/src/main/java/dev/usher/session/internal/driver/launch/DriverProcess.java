package dev.usher.session.internal.driver.launch;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.internal.ScratchFolder;
import dev.usher.internal.Threads;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.session.internal.driver.router.ConnectionSettings;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Oversize;
import dev.usher.session.internal.driver.router.Router;
import dev.usher.session.internal.driver.router.Wire;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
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
  private static final String PRELOAD = "preload.cjs";
  private static final List<String> SCRIPTS =
      List.of(
          PRELOAD,
          "limits.cjs",
          "browser-commands.cjs",
          "browser-pipe.cjs",
          "storage-reports.cjs",
          "restraint.page.js");

  /** Under load Node would grow its heap to several times what is live, and never give it back. */
  private static final List<String> LEAN_HEAP =
      List.of("--max-semi-space-size=8", "--heap-growing-percent=30");

  public final Router router = new Router(this);

  /** Only this user can enter it, and it goes when the driver does. */
  private final ScratchFolder scratch;

  private final long messageLimit;

  private final Process process;
  private final Set<ProcessHandle> browsers = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<@Nullable Void> gone = new CompletableFuture<>();

  /**
   * The driver blocks while its output is unread, so a caller who wrote directly could deadlock.
   */
  private final BlockingQueue<byte[]> outgoing = new LinkedBlockingQueue<>();

  DriverProcess(ConnectionSettings settings) {
    messageLimit = settings.messageLimit();
    ProcessBuilder command =
        DriverFiles.command("run-driver").redirectError(ProcessBuilder.Redirect.INHERIT);
    command.command().addAll(1, LEAN_HEAP);
    ScratchFolder folder = null;
    try {
      // Profiles and raw traces go here, so that they can be removed even if the driver is killed.
      folder = ScratchFolder.create();
      for (String script : SCRIPTS) {
        Files.write(folder.path().resolve(script), Resources.bytes(DriverProcess.class, script));
      }
      command.command().addAll(1, List.of("--require", folder.path().resolve(PRELOAD).toString()));
      command.environment().put("USHER_MESSAGE_BYTES", String.valueOf(messageLimit / 2));
      for (String variable : List.of("TMPDIR", "TEMP", "TMP")) {
        command.environment().put(variable, folder.path().toString());
      }
      process = command.start();
      scratch = folder;
    } catch (IOException e) {
      if (folder != null) {
        folder.close();
      }
      throw new UsherException(
          ErrorCode.BROWSER_UNAVAILABLE,
          "Playwright's driver did not start: "
              + e.getMessage()
              + ". If its Node.js cannot run here, set PLAYWRIGHT_NODEJS_PATH to one that can.",
          e);
    }
    Threads.named("driver-writer").newThread(this::write).start();
    Threads.named("driver-reader").newThread(this::read).start();
    scratch.sweep();
  }

  Path scratch() {
    return scratch.path();
  }

  /** Ends a driver that has stopped answering, and with it its browsers. */
  void kill() {
    noteBrowsers();
    router.lost(this, "Playwright's driver stopped answering, and was ended.");
    process.toHandle().destroyForcibly();
  }

  /** Ends a browser that this driver started, with its children and any script that launched it. */
  void killBrowser(long pid) {
    process
        .children()
        .map(child -> Stream.concat(child.descendants(), Stream.of(child)).toList())
        .filter(tree -> tree.stream().anyMatch(each -> each.pid() == pid))
        .forEach(tree -> tree.forEach(ProcessHandle::destroyForcibly));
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
    String reason = "Playwright's driver has exited.";
    try (InputStream in = process.getInputStream()) {
      MessageReader messages = new MessageReader(in, messageLimit);
      while (true) {
        receiveFrom(messages);
      }
    } catch (IOException e) {
      LOG.debug("The pipe from Playwright's driver has closed");
    } catch (VirtualMachineError | LinkageError e) {
      reason = "Playwright's driver could not be read (" + e + ").";
      router.fault = e;
    } finally {
      router.lost(this, reason);
      reap();
    }
  }

  private void receiveFrom(MessageReader messages) throws IOException {
    try {
      MessageReader.Read message = messages.next();
      if (message.cut()) {
        Oversize.mend(message.json());
      }
      router.receive(this, message.json(), message.weight());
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
    scratch.close();
    gone.complete(null);
  }
}
