package dev.usher.cli.internal.browser;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.supervisor.Supervisor;
import dev.usher.cli.internal.supervisor.Supervisor.Running;
import dev.usher.internal.Home;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.share.SharedLogin;
import dev.usher.state.BrowserState;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;

/** A tenant's one persistent Chrome. */
public final class SharedBrowser {
  static final String WEB_SOCKET = "webSocket";
  static final String SANDBOX = "sandbox";
  static final String USER_AGENT = "userAgent";

  private final Invocation usher;
  private final Path folder;
  private final Supervisor supervisor;

  public SharedBrowser(Invocation usher) {
    this.usher = usher;
    String tenant = usher.tenant();
    String name = tenant.matches("[a-z0-9_-]{1,40}") ? tenant : DigestUtils.sha256Hex(tenant);
    folder = Home.state().resolve("browser").resolve(name);
    supervisor = new Supervisor(folder);
  }

  Path folder() {
    return folder;
  }

  Path profile() {
    return folder.resolve("profile");
  }

  Supervisor supervisor() {
    return supervisor;
  }

  Running start(ChromeOptions options, Map<String, String> environment)
      throws IOException, InterruptedException {
    // The full browser first: the headless shell keeps less of a profile.
    Path executable =
        BrowserFinder.find(false)
            .or(() -> BrowserFinder.find(!options.headed))
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.BROWSER_UNAVAILABLE,
                        "No Chrome or Chromium was found. Install one, set USHER_BROWSER, or run usher browser install."));
    List<String> arguments = new ArrayList<>(List.of("browser", "supervise"));
    arguments.add("--tenant=" + usher.tenant());
    arguments.add("--executable=" + executable.toAbsolutePath());
    arguments.addAll(options.arguments());
    Running running = supervisor.start(arguments, environment);
    usher.progress(
        "This Chrome is one cookie jar, and every user of this machine can reach its endpoint.");
    return running;
  }

  /** Puts state into it, starting it if need be. */
  Report load(BrowserState state) throws IOException, InterruptedException {
    return load(start(new ChromeOptions(), Map.of()), state);
  }

  /** Puts a login into it. If it has to be started, it takes on the person's user agent. */
  public Report load(SharedLogin login) throws IOException, InterruptedException {
    ChromeOptions options = new ChromeOptions();
    options.userAgent = login.userAgent().orElse(null);
    options.languages = login.acceptLanguage().orElse(null);
    Running running =
        start(options, login.timeZone().map(zone -> Map.of("TZ", zone.getId())).orElse(Map.of()));
    if (options.userAgent != null && !options.userAgent.equals(running.details().get(USER_AGENT))) {
      usher.progress(
          "It was already running with another user agent. If the site minds, have your driver"
              + " set USERAGENT.");
    }
    if (login.proxy().isPresent()) {
      usher.progress(
          "This login is tied to the relay's proxy, which this Chrome does not use. Give your"
              + " driver the one from usher share proxy --print.");
    }
    return load(running, login.state());
  }

  private Report load(Running running, BrowserState state) {
    StateLoader.load(usher.own(usher.sessions().build()), webSocket(running), state);
    state.origins().stream()
        .filter(origin -> !state.sessionStorage(origin).isEmpty())
        .forEach(
            origin ->
                usher.progress("The tab left open on " + origin + " has its sessionStorage."));
    return new Report().with("endpoint", endpoint(running));
  }

  Report describe(Running running) {
    return new Report()
        .with("running", true)
        .with("endpoint", endpoint(running))
        .with("webSocket", webSocket(running))
        .with("pid", running.pid())
        .with("profile", profile())
        .with("sandbox", Boolean.valueOf(running.details().get(SANDBOX)));
  }

  static URI webSocket(Running running) {
    return URI.create(Objects.requireNonNull(running.details().get(WEB_SOCKET)));
  }

  static String endpoint(Running running) {
    return "http://" + webSocket(running).getAuthority();
  }
}
