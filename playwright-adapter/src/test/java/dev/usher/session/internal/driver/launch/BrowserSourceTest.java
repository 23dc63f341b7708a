package dev.usher.session.internal.driver.launch;

import static dev.usher.session.internal.driver.router.DriverRig.assertFails;
import static dev.usher.session.internal.driver.router.DriverRig.eventually;
import static dev.usher.session.internal.driver.router.DriverRig.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Tracing;
import dev.usher.ErrorCode;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("router")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The stand-in browsers are shell scripts")
class BrowserSourceTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  @TempDir Path folder;

  /** The browser that sessions use, wherever it was found. */
  private static String realBrowser() {
    return BrowserFinder.find(true)
        .map(Path::toString)
        .orElseGet(
            () ->
                Json.text(
                    RIG.driver.start().playwright().ref("chromium").initializer(),
                    "executablePath"));
  }

  private Path script(String body) throws IOException {
    Path script = Files.writeString(folder.resolve("browser"), "#!/bin/sh\n" + body);
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }

  @Test
  void programThatIsNoBrowserGetsAClearError() throws IOException {
    Path broken =
        script("echo 'libnss3.so: cannot open shared object file' >&2; sleep 1; exit 127");

    assertFails(
        ErrorCode.BROWSER_UNAVAILABLE,
        broken + " did not start: libnss3.so: cannot open",
        RIG.driver.host(BrowserSource.local(true, broken))::start);
    assertFails(
        ErrorCode.BROWSER_UNAVAILABLE,
        "USHER_BROWSER",
        RIG.driver.host(BrowserSource.local(true, folder.resolve("absent")))::start);
  }

  @Test
  void sandboxIsTriedFirstAndDroppedOnlyIfItCannotRun() throws IOException {
    Path log = folder.resolve("log");
    Path browser =
        script(
            """
        echo "$*" >>'%s'
        case "$*" in *--no-sandbox*) exec '%s' "$@";; esac
        echo 'No usable sandbox!' >&2; sleep 1; exit 1
        """
                .formatted(log, realBrowser()));

    Message launched =
        new LocalLaunch(true, Optional.of(browser), false)
            .run(RIG.driver.start().playwright(), "launch", new JsonObject());
    get(launched.object("browser").call("close", new JsonObject()));

    List<String> attempts = Files.readAllLines(log);
    assertThat(attempts)
        .hasSize(2)
        .allMatch(line -> line.contains("--disable-background-networking"));
    assertThat(attempts.get(0)).doesNotContain("--no-sandbox");
  }

  @Test
  void persistentProfileOutlivesItsLinkAndGetsItsEnvironment() throws IOException {
    RIG.site().page("/", "<title>Site</title>");
    Path browser =
        script(
            "echo \"$SCREEN\" >'%s'; exec '%s' \"$@\""
                .formatted(folder.resolve("screen"), realBrowser()));
    try (BrowserHost host =
        RIG.driver.host(
            BrowserSource.persistent(
                folder.resolve("profile"), true, browser, Map.of("SCREEN", ":7")))) {
      SessionConnection first = host.connect(CallObserver.NONE);
      Page page = first.defaultContext().pages().get(0);
      page.navigate(RIG.site().url("/"));
      page.evaluate("localStorage.kept = 'yes'");
      page.context().route("**", route -> {});
      page.context().addInitScript("window.planted = true");
      SessionConnection second = host.connect(CallObserver.NONE);
      assertFails(ErrorCode.CONFLICT, "Another session", second::defaultContext);

      first.close();

      Page same = second.defaultContext().pages().get(0);
      assertThat(same.url()).isEqualTo(RIG.site().url("/"));
      same.reload();
      assertThat(same.evaluate("localStorage.kept + window.planted")).isEqualTo("yesundefined");
      assertThat(folder.resolve("screen")).hasContent(":7");
    }
  }

  @Test
  void browserOverCdpWorksAndIsLeftRunning() throws IOException {
    Path port = folder.resolve("DevToolsActivePort");
    Process browser =
        new ProcessBuilder(
                realBrowser(),
                "--headless",
                "--no-sandbox",
                "--disable-background-networking",
                "--disable-component-update",
                "--remote-debugging-port=0",
                "--user-data-dir=" + folder,
                "about:blank")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      eventually(() -> Files.exists(port) && Files.readAllLines(port).size() == 2);
      BrowserHost host =
          RIG.driver.host(
              BrowserSource.overCdp(
                  URI.create("http://127.0.0.1:" + Files.readAllLines(port).get(0)), Map.of()));
      SessionConnection link = host.connect(CallObserver.NONE);
      assertWorksAndFences(link);
      link.defaultContext().pages().get(0).setContent("<title>Left</title>");

      host.close();

      assertThat(host.connect(CallObserver.NONE).defaultContext().pages().get(0).title())
          .isEqualTo("Left");
      host.close();

      assertSilenceEndsItsLinks(
          BrowserSource.overCdp(
              URI.create("http://127.0.0.1:" + Files.readAllLines(port).get(0)), Map.of()),
          browser);
    } finally {
      stop(browser);
    }
  }

  @Test
  void browserOnAPlaywrightServerWorksUntilTheServerDies() throws IOException {
    Process server = server().start();
    try {
      URI endpoint = endpointOf(server);
      String options = Json.object("executablePath", realBrowser()).toString();
      SessionConnection link =
          RIG.driver
              .host(BrowserSource.server(endpoint, Map.of("x-playwright-launch-options", options)))
              .connect(CallObserver.NONE);
      Page page = assertWorksAndFences(link);
      page.context().tracing().start();
      page.click("button");
      link.fence().raise();
      link.fence().lower();
      page.hover("button");
      page.context().tracing().stop(new Tracing.StopOptions().setPath(folder.resolve("t.zip")));
      Map<String, String> parts = DriverRig.unzip(folder.resolve("t.zip"));
      assertThat(parts.get("part1-trace.trace")).contains("click");
      assertThat(parts.get("trace.trace")).contains("hover");
      Page local = RIG.open("<title>Local</title>").page();

      stop(server);

      assertThat(get(link.ended()).code()).isEqualTo(ErrorCode.BROWSER_UNAVAILABLE);
      assertThat(local.title()).isEqualTo("Local");
    } finally {
      stop(server);
    }
  }

  @Test
  void serverThatFallsSilentCountsAsDead() throws IOException {
    Process server = server().start();
    try {
      URI endpoint = endpointOf(server);
      String options = Json.object("executablePath", realBrowser()).toString();
      assertSilenceEndsItsLinks(
          BrowserSource.server(endpoint, Map.of("x-playwright-launch-options", options)), server);
    } finally {
      stop(server);
    }
  }

  @Test
  void serverWithNoBrowserSaysHowToInstallOne() throws IOException {
    ProcessBuilder command = server();
    command.environment().put("PLAYWRIGHT_BROWSERS_PATH", folder.toString());
    Process server = command.start();
    try {
      BrowserHost host = RIG.driver.host(BrowserSource.server(endpointOf(server), Map.of()));

      assertFails(ErrorCode.BROWSER_UNAVAILABLE, "npx playwright install chromium", host::start);
    } finally {
      stop(server);
    }
  }

  private static ProcessBuilder server() {
    return DriverFiles.command("run-server", "--host", "127.0.0.1", "--port", "0", "--unsafe");
  }

  private static URI endpointOf(Process server) throws IOException {
    return URI.create(server.inputReader().readLine().replace("Listening on ", ""));
  }

  /** A stopped process keeps its connections open, as a lost machine does. */
  private static void assertSilenceEndsItsLinks(BrowserSource source, Process remote)
      throws IOException {
    // The limit also holds while the link is made, when the browser may only just have started.
    SessionConnection link =
        RIG.driver.host(source.watched(Duration.ofSeconds(10))).connect(CallObserver.NONE);

    StringBuilder freeze = new StringBuilder("kill -STOP " + remote.pid());
    remote.descendants().forEach(child -> freeze.append(' ').append(child.pid()));
    get(new ProcessBuilder("sh", "-c", freeze.toString()).start().onExit());

    assertFails(ErrorCode.BROWSER_UNAVAILABLE, "stopped answering", link.browser()::newPage);
    eventually(() -> !link.browser.isAlive());
  }

  @Test
  void unreachableEndpointIsNamedWithoutItsCredential() {
    URI endpoint =
        URI.create("ws://127.0.0.1:" + RIG.site().port() + "/path-secret?key=query-secret");

    for (BrowserSource source :
        List.of(
            BrowserSource.overCdp(endpoint, Map.of()), BrowserSource.server(endpoint, Map.of()))) {
      assertThatThrownBy(RIG.driver.host(source)::start)
          .hasMessageStartingWith("No browser could be reached at 127.0.0.1:" + RIG.site().port())
          .hasMessageNotContaining("secret")
          .hasNoCause();
    }
  }

  private static Page assertWorksAndFences(SessionConnection link) {
    Page page = link.browser().newPage();
    page.setContent("<button>Go</button>");
    link.fence().raise();
    assertFails(ErrorCode.HUMAN_HAS_CONTROL, "person", page::title);
    link.fence().lower();
    assertThat(page.textContent("button")).isEqualTo("Go");
    return page;
  }

  private static void stop(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    get(process.onExit());
    eventually(() -> children.stream().allMatch(child -> child.info().command().isEmpty()));
  }
}
