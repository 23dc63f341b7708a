package dev.usher.testing;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A real Playwright server on loopback, which can be killed and started again at the same URL.
 *
 * <pre>{@code
 * new PlaywrightServer(DriverFiles::command, BrowserFinder.find(true).orElse(null), tempDir)
 * }</pre>
 */
public final class PlaywrightServer implements AutoCloseable {
  private final Function<String[], ProcessBuilder> playwright;
  private final Path scratch;
  private final URI url;
  private Process process;

  /**
   * Starts one on a free port.
   *
   * @param playwright makes a command of Playwright's command line
   * @param browser what the server launches; null for Playwright's own download
   * @param scratch for its temporary files, which a killed server leaves behind
   */
  public PlaywrightServer(
      Function<String[], ProcessBuilder> playwright, @Nullable Path browser, Path scratch) {
    this.playwright = playwright;
    this.scratch = scratch;
    process = launch(playwright, scratch, Ports.reserve());
    String options =
        JsonNodeFactory.instance
            .objectNode()
            .put("executablePath", Objects.toString(browser, ""))
            .toString();
    String query = "?launch-options=" + URLEncoder.encode(options, StandardCharsets.UTF_8);
    url = URI.create(awaitAddress(process) + (browser == null ? "" : query));
  }

  private static Process launch(
      Function<String[], ProcessBuilder> playwright, Path scratch, int port) {
    // Only an "unsafe" server lets its client name the browser to run.
    String[] arguments = {
      "run-server", "--host", "127.0.0.1", "--port", String.valueOf(port), "--unsafe"
    };
    ProcessBuilder command = playwright.apply(arguments);
    command.environment().put("TMPDIR", scratch.toString());
    try {
      return command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String awaitAddress(Process process) {
    try {
      String line = process.inputReader().readLine();
      return Objects.requireNonNull(line, "The server exited").replace("Listening on ", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** All that a client needs: the choice of browser is in the query. */
  public URI url() {
    return url;
  }

  /** Whether it runs a browser, as it does for each client that is connected. */
  public boolean hasBrowser() {
    return process.children().findAny().isPresent();
  }

  /** Ends the server and its browsers with no warning, as when their machine is lost. */
  public void kill() {
    List<ProcessHandle> browsers = process.descendants().toList();
    process.destroyForcibly();
    browsers.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    // They write in the scratch folder to the last. One that nothing reaps is alive, with no
    // command.
    while (browsers.stream().anyMatch(one -> one.isAlive() && one.info().command().isPresent())) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
  }

  /** Kills it if it is running, and starts it again. */
  public void restart() {
    kill();
    process = launch(playwright, scratch, url.getPort());
    awaitAddress(process);
  }

  @Override
  public void close() {
    kill();
  }
}
