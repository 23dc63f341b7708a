package dev.usher.cli.internal.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.supervisor.Supervision;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The shared Chrome's process. It is started directly: a Playwright that stayed attached would
 * answer the dialogs and take the downloads of the drivers that use it.
 */
final class Chrome implements AutoCloseable {
  private static final Duration TO_START = Duration.ofMinutes(2);
  private static final Duration TO_STOP = Duration.ofSeconds(20);
  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final Pattern LISTENING = Pattern.compile("DevTools listening on (ws://\\S+)\\R");
  private static final Path SHELL = Path.of("/bin/sh");
  private static final boolean TETHERED = Files.isExecutable(SHELL);

  /**
   * Chrome quits when its DevTools pipe, descriptor 3, closes: so also if this process is killed.
   */
  private static final String WITH_PIPE =
      "exec \"$@\" --remote-debugging-pipe 3<&0 4>&1 </dev/null";

  private final Process process;
  private final Path log;

  Chrome(List<String> command, Path log, Supervision supervision) throws IOException {
    List<String> whole = new ArrayList<>(command);
    if (TETHERED) {
      whole.addAll(0, List.of(SHELL.toString(), "-c", WITH_PIPE, "sh"));
    }
    this.log = PrivateFiles.touch(log);
    process =
        new ProcessBuilder(whole)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(log.toFile())
            .start();
    supervision.adopt(process.toHandle());
  }

  /** The browser's WebSocket endpoint, or nothing if Chrome ended instead. */
  Optional<URI> awaitEndpoint() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TO_START.toNanos();
    while (!process.waitFor(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
      Matcher listening = LISTENING.matcher(output());
      if (listening.find()) {
        return Optional.of(URI.create(listening.group(1)));
      }
      if (System.nanoTime() - deadline > 0) {
        throw new UsherException(
            ErrorCode.BROWSER_UNAVAILABLE, "Chrome opened no endpoint in time. See " + log + ".");
      }
    }
    return Optional.empty();
  }

  String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  void awaitExit() throws InterruptedException {
    process.waitFor();
  }

  /**
   * Lets Chrome write its cookies and storage out before it goes. Its child processes write them,
   * and may end after it.
   */
  @Override
  public void close() throws IOException {
    long deadline = System.nanoTime() + TO_STOP.toNanos();
    List<ProcessHandle> children = process.descendants().toList();
    process.getOutputStream().close();
    if (!TETHERED) {
      process.destroy();
    }
    process
        .onExit()
        .completeOnTimeout(process, TO_STOP.toSeconds(), TimeUnit.SECONDS)
        .join()
        .destroyForcibly();
    while (children.stream().anyMatch(Chrome::runs) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  /** An orphan that nothing reaps still counts as alive, but has no command. */
  private static boolean runs(ProcessHandle child) {
    return child.isAlive() && child.info().command().isPresent();
  }
}
