package dev.usher.acceptance.remote;

import static org.awaitility.Awaitility.await;

import dev.usher.session.internal.driver.install.BrowserFinder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A browser that Usher did not start, with DevTools on a loopback port. */
final class Chromium implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Process process;
  private final URI url;

  Chromium(Path profile) throws IOException {
    process =
        new ProcessBuilder(
                BrowserFinder.find(true).orElseThrow().toString(),
                "--headless",
                "--no-sandbox",
                "--disable-background-networking",
                "--disable-component-update",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "about:blank")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    Path port = profile.resolve("DevToolsActivePort");
    await()
        .atMost(PATIENCE)
        .until(() -> Files.exists(port) && Files.readAllLines(port).size() == 2);
    url = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(port)));
  }

  URI url() {
    return url;
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    await().atMost(PATIENCE).until(() -> children.stream().allMatch(Chromium::hasEnded));
  }

  /** An orphan that nothing reaps still counts as alive, but has no command. */
  static boolean hasEnded(ProcessHandle process) {
    return process.info().command().isEmpty();
  }
}
