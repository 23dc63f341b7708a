package dev.usher.desktop.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.desktop.internal.host.Run;
import dev.usher.internal.Retries;
import dev.usher.internal.Threads;
import dev.usher.session.internal.driver.install.BrowserFinder;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds the Chromium that has a bot's profile open, and starts one if none has. */
final class BrowserProcess {
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final Duration PAUSE = Duration.ofMillis(50);

  private BrowserProcess() {}

  /** Its CDP endpoint. The path is random for each start, so a reused port cannot pass for it. */
  static URI endpoint(Run run) {

    try {
      if (!isRunning(run)) {
        if (BrowserFinder.find(false).isEmpty()) {
          throw unavailable("A desktop's browser must be an installed Chrome or Chromium.");
        }
        run.browserCommand().start().waitFor();
      }
    } catch (IOException e) {
      throw unavailable("The bot's browser did not start: " + e);
    } catch (InterruptedException e) {
      throw Threads.interrupted("starting a bot's browser", e);
    }
    Retries.until(
        PAUSE,
        START_LIMIT,
        "starting a bot's browser",
        () -> !run.isAlive() || announced(run).isPresent());
    return announced(run)
        .filter(unused -> run.isAlive())
        .map(URI::create)
        .orElseThrow(
            () ->
                unavailable(
                    "The bot's browser did not start. The reason is in " + run.log() + "."));
  }

  /**
   * The port file outlives its browser, so it counts only if it is newer than the profile's lock.
   */
  private static Optional<String> announced(Run run) {
    Path file = run.profile().resolve("DevToolsActivePort");
    try {
      List<String> lines = Files.readAllLines(file);
      boolean current =
          isRunning(run)
              && Files.getLastModifiedTime(file)
                      .compareTo(Files.getLastModifiedTime(lock(run), LinkOption.NOFOLLOW_LINKS))
                  >= 0;
      return current && lines.size() == 2
          ? Optional.of("ws://127.0.0.1:" + lines.get(0) + lines.get(1))
          : Optional.empty();
    } catch (IOException notYet) {
      return Optional.empty();
    }
  }

  private static boolean isRunning(Run run) {
    try {
      String owner = Files.readSymbolicLink(lock(run)).toString();
      Path commandLine = Path.of("/proc", owner.substring(owner.lastIndexOf('-') + 1), "cmdline");
      return new String(Files.readAllBytes(commandLine), StandardCharsets.UTF_8)
          .contains("--user-data-dir=" + run.profile());
    } catch (IOException none) {
      return false;
    }
  }

  /** Chromium links this name to {@code HOST-PID}. */
  private static Path lock(Run run) {
    return run.profile().resolve("SingletonLock");
  }

  private static UsherException unavailable(String message) {
    return new UsherException(ErrorCode.BROWSER_UNAVAILABLE, message);
  }
}
