package dev.usher.session.internal.driver.launch;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts Chromium on this machine, with its sandbox wherever that can run. */
public final class LocalLaunch {
  private static final Logger LOG = LoggerFactory.getLogger(LocalLaunch.class);
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final Pattern NO_SANDBOX =
      Pattern.compile(
          "No usable sandbox|sandboxing failed|without --no-sandbox|SUID sandbox|move to new namespace");

  /** Playwright already turns off updates, sync and the like; these are what it leaves on. */
  private static final List<String> QUIET = List.of("--disable-domain-reliability", "--no-pings");

  /**
   * A headless browser would also write every page's console lines to its standard error. That
   * holds up all its tabs, and Playwright quotes the last of them, whoever's they are, in errors.
   */
  private static final List<String> ERRORS_ONLY =
      List.of("--enable-logging=stderr", "--log-level=2");

  /**
   * On Linux whatever is selected can be pasted with the middle button, in any session. This switch
   * takes the place of Playwright's own, so it also says that a headless browser has a mouse.
   */
  private static final String NO_SELECTION_PASTE =
      "--blink-settings=selectionClipboardBufferAvailable=false,primaryHoverType=2,"
          + "availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4";

  private final boolean headless;
  private final Optional<Path> executable;

  private final boolean asRoot;

  /** With no executable, the browser is Playwright's own download. */
  public LocalLaunch(boolean headless, Optional<Path> executable, boolean asRoot) {
    this.headless = headless;
    this.executable = executable;
    this.asRoot = asRoot;
  }

  static LocalLaunch of(boolean headless, @Nullable Path executable) {
    return new LocalLaunch(
        headless,
        Optional.ofNullable(executable).or(() -> BrowserFinder.find(headless)),
        "root".equals(System.getProperty("user.name")));
  }

  public Message run(RemoteObject playwright, String method, JsonObject params) {
    // Chromium refuses to start as root with its sandbox.
    boolean sandbox = !asRoot;
    try {
      try {
        return attempt(playwright, method, params, sandbox);
      } catch (UsherException e) {
        if (!sandbox || !NO_SANDBOX.matcher(String.valueOf(e.getMessage())).find()) {
          throw e;
        }
        LOG.warn(
            "Chromium's sandbox cannot run here, so it is off. Allow user namespaces to turn it on.");
        return attempt(playwright, method, params, false);
      }
    } catch (UsherException e) {
      throw e.code() == ErrorCode.INTERRUPTED
          ? e
          : new UsherException(
              ErrorCode.BROWSER_UNAVAILABLE, explain(String.valueOf(e.getMessage())), e);
    }
  }

  private Message attempt(
      RemoteObject playwright, String method, JsonObject given, boolean sandbox) {
    JsonObject params = given.deepCopy();
    params.addProperty("headless", headless);
    params.addProperty("chromiumSandbox", sandbox);
    JsonArray arguments = Json.of(QUIET).getAsJsonArray();
    ERRORS_ONLY.forEach(arguments::add);
    arguments.add(NO_SELECTION_PASTE);
    Json.items(given, "args").forEach(arguments::add);
    params.add("args", arguments);
    // On Ctrl-C the JVM's shutdown hooks still need the browser, to save a trace for instance.
    params.addProperty("handleSIGINT", false);
    executable.ifPresent(
        path -> params.addProperty("executablePath", path.toAbsolutePath().toString()));
    CompletableFuture<Message> call = playwright.ref("chromium").call(method, params, LIMIT);
    return Futures.await(call, LIMIT.plusSeconds(10), "starting the browser");
  }

  /** Whether a driver's message, from here or from a server, says that it has no browser. */
  static boolean foundNoBrowser(String failure) {
    return failure.contains("xecutable doesn't exist");
  }

  private String explain(String failure) {
    if (executable.isEmpty() && foundNoBrowser(failure)) {
      return "No Chrome or Chromium was found. Install one, set USHER_BROWSER to its path, or fetch one with `usher browser install` or: "
          + BrowserFinder.installCommand();
    }
    String browser = executable.map(Path::toString).orElse("Playwright's Chromium");
    if (!headless && (failure.contains("XServer") || failure.contains("Missing X server"))) {
      return browser + " has no display to open a window on. Set DISPLAY, or run headless.";
    }
    String detail =
        failure
            .lines()
            .filter(line -> line.contains("[err] "))
            .findFirst()
            .map(line -> line.substring(line.indexOf("[err] ") + "[err] ".length()))
            .orElse(failure.lines().findFirst().orElse(""));
    return browser
        + " did not start: "
        + detail.strip()
        + ". Set USHER_BROWSER to a Chrome or Chromium that runs here.";
  }
}
