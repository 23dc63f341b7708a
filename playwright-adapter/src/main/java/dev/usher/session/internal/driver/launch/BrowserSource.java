package dev.usher.session.internal.driver.launch;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.session.internal.driver.router.RunningBrowser;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a browser comes from. */
public final class BrowserSource {
  private static final Duration CONNECTING = Duration.ofSeconds(30);

  private final Function<RemoteObject, RunningBrowser> opener;

  private final boolean launched;

  private BrowserSource(boolean launched, Function<RemoteObject, RunningBrowser> opener) {
    this.launched = launched;
    this.opener = opener;
  }

  /**
   * A browser on this machine, with a profile that is thrown away.
   *
   * @param executable null for the one that {@link BrowserFinder} finds
   */
  public static BrowserSource local(boolean headless, @Nullable Path executable) {
    return local(headless, executable, List.of());
  }

  /** The same, with more switches on its command line. */
  public static BrowserSource local(
      boolean headless, @Nullable Path executable, List<String> arguments) {
    return new BrowserSource(
        true,
        playwright -> {
          Message result =
              LocalLaunch.of(headless, executable)
                  .run(playwright, "launch", Json.object("args", arguments));
          return new RunningBrowser(playwright, result.object("browser"), null);
        });
  }

  /**
   * A browser on this machine with a kept profile, which {@link SessionConnection#defaultContext}
   * reaches.
   *
   * @param environment added to this process's, such as a desktop's {@code DISPLAY}
   */
  public static BrowserSource persistent(
      Path profile, boolean headless, @Nullable Path executable, Map<String, String> environment) {
    Map<String, String> whole = new HashMap<>(System.getenv());
    whole.putAll(environment);
    JsonObject params =
        Json.object(
            "userDataDir",
            profile.toAbsolutePath().toString(),
            "noDefaultViewport",
            !headless,
            "env",
            pairs(whole));
    return new BrowserSource(
        true,
        playwright -> {
          Message result =
              LocalLaunch.of(headless, executable)
                  .run(playwright, "launchPersistentContext", params);
          return new RunningBrowser(playwright, result.object("browser"), result.object("context"));
        });
  }

  /** A running Chromium, by its DevTools endpoint. */
  public static BrowserSource overCdp(URI endpoint, Map<String, String> headers) {
    return overCdp(endpoint, headers, addressOf(endpoint));
  }

  /** The same, under a name for errors to use, where even the host may be a credential. */
  public static BrowserSource overCdp(URI endpoint, Map<String, String> headers, String name) {
    JsonObject params = Json.object("endpointURL", endpoint.toString(), "headers", pairs(headers));
    return remote(
        name,
        playwright -> {
          Message result = connect(playwright.ref("chromium"), "connectOverCDP", params);
          return new RunningBrowser(
              playwright, result.object("browser"), result.find("defaultContext").orElse(null));
        });
  }

  /** A browser on a Playwright server of the same version. */
  public static BrowserSource server(URI endpoint, Map<String, String> headers) {
    Map<String, String> all = new HashMap<>(headers);
    all.putIfAbsent("x-playwright-browser", "chromium");
    JsonObject params = Json.object("endpoint", endpoint.toString(), "headers", all);
    return remote(
        addressOf(endpoint),
        playwright ->
            ServerWire.open(
                playwright, connect(playwright.ref("utils"), "connect", params).object("pipe")));
  }

  private static Message connect(RemoteObject target, String method, JsonObject params) {
    return Futures.await(
        target.call(method, params, CONNECTING), CONNECTING.multipliedBy(2), "connecting");
  }

  /** The part of an endpoint that may be printed. */
  public static String addressOf(URI endpoint) {
    return endpoint.getHost() + (endpoint.getPort() < 0 ? "" : ":" + endpoint.getPort());
  }

  private static BrowserSource remote(String name, Function<RemoteObject, RunningBrowser> opener) {
    return new BrowserSource(
        false,
        playwright -> {
          try {
            return opener.apply(playwright);
          } catch (UsherException e) {
            if (e.code() == ErrorCode.INTERRUPTED) {
              throw e;
            }
            if (LocalLaunch.foundNoBrowser(String.valueOf(e.getMessage()))) {
              throw new UsherException(
                  ErrorCode.BROWSER_UNAVAILABLE,
                  "The server at "
                      + name
                      + " has no browser. On its machine, run: npx playwright install chromium");
            }
            // The driver's own text quotes the URL, whose path or query is often the credential.
            throw new UsherException(
                ErrorCode.BROWSER_UNAVAILABLE,
                "No browser could be reached at "
                    + name
                    + " ("
                    + kindOf(e)
                    + "). Check that it is running, and its address and credentials.");
          }
        });
  }

  private static String kindOf(UsherException failure) {
    Matcher known =
        Pattern.compile(
                "\\bE(CONN[A-Z]+|NOTFOUND|AI_AGAIN|TIMEDOUT|HOSTUNREACH)\\b|version mismatch|(?<= )[45]\\d\\d(?= )")
            .matcher(String.valueOf(failure.getMessage()));
    return known.find() ? known.group() : failure.code().toString();
  }

  private static List<JsonObject> pairs(Map<String, String> map) {
    return map.entrySet().stream()
        .map(entry -> Json.object("name", entry.getKey(), "value", entry.getValue()))
        .toList();
  }

  /** The same source, whose browser counts as dead once it leaves a call unanswered this long. */
  public BrowserSource watched(Duration silence) {
    return new BrowserSource(
        launched,
        playwright -> {
          RunningBrowser running = open(playwright);
          Heartbeat.watchRemote(running, silence);
          return running;
        });
  }

  /** The same source, for a browser that must not be replaced once it has ended. */
  public BrowserSource once() {
    AtomicBoolean used = new AtomicBoolean();
    return new BrowserSource(
        launched,
        playwright -> {
          if (used.getAndSet(true)) {
            throw new UsherException(
                ErrorCode.BROWSER_UNAVAILABLE,
                "The session's browser has gone. Open a new session.");
          }
          return open(playwright);
        });
  }

  /** Whether the driver starts the browser, and so may end it. */
  boolean isLaunched() {
    return launched;
  }

  RunningBrowser open(RemoteObject playwright) {
    return opener.apply(playwright);
  }
}
