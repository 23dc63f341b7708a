package dev.usher.cli.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedBrowserTest {
  @TempDir Path folder;
  private UsherCli usher;
  private Path profile;

  @BeforeEach
  void makeHome() throws IOException {
    usher = UsherCli.in(folder);
    profile = Files.createDirectories(usher.home().resolve("browser/default/profile"));
  }

  @AfterEach
  void stop() {
    usher.run("browser", "stop").ok();
  }

  @Test
  void loadedLoginIsThereForAnotherDriverAndOutlastsARestart() throws IOException {
    Playwright.CreateOptions installed =
        new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1"));
    try (TestSite site = new TestSite().page("/", "<h1>App</h1>");
        Playwright driver = Playwright.create(installed)) {
      Files.writeString(
          folder.resolve("login.json"),
          """
          {"cookies": [{"name": "sid", "value": "abc", "domain": "127.0.0.1", "expires": -1}],
           "origins": [{"origin": "%s", "localStorage": [{"name": "token", "value": "t0k"}]}]}
          """
              .formatted(site.url()));

      String first = usher.run("browser", "load", "login.json").ok().fields().get("ENDPOINT");
      assertThat(first).startsWith("http://127.0.0.1:");
      assertThat(loginSeen(driver, first, site)).isEqualTo("sid=abc t0k");

      assertThat(usher.run("browser", "stop").ok().fields()).containsEntry("STOPPED", "true");
      assertThat(usher.run("browser", "endpoint").err()).startsWith("browser_unavailable: ");
      usher.run("browser", "start").ok();
      String second = usher.run("browser", "endpoint").ok().out().strip();
      try (Browser restarted = driver.chromium().connectOverCDP(second)) {
        assertThat(restarted.contexts().get(0).pages())
            .extracting(Page::url)
            .containsExactly("about:blank");
      }
      assertThat(loginSeen(driver, second, site)).isEqualTo("sid=abc t0k");
    }
  }

  @Test
  void racingStartsShareOneChromeWhichDiesWithItsSupervisor() {
    Map<String, String> started;
    try (UsherCli.Running rival = usher.start("browser", "start")) {
      UsherCli.Result result = usher.run("browser", "start").ok();
      started = result.fields();
      assertThat(result.err()).contains("one cookie jar");
      assertThat(rival.finish().ok().fields()).isEqualTo(started);
    }
    ProcessHandle supervisor = ProcessHandle.of(Long.parseLong(started.get("PID"))).orElseThrow();
    List<ProcessHandle> chrome = supervisor.descendants().toList();
    assertThat(chrome).isNotEmpty();

    supervisor.destroyForcibly();

    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> chrome.stream().allMatch(process -> process.info().command().isEmpty()));
    assertThat(usher.run("browser", "status").ok().fields()).containsEntry("RUNNING", "false");
  }

  @Test
  void staleRecordsThatNameAnotherProcessNeitherBlockAStartNorEndIt() throws IOException {
    Process bystander = new ProcessBuilder("sleep", "600").start();
    try {
      String reused = "{\"pid\": %d, \"startedAt\": 1000}".formatted(bystander.pid());
      String ledger =
          "{\"supervisor\": %s, \"children\": [%s], \"details\": {\"webSocket\": \"ws://x\"}}";
      Path record = profile.resolveSibling("supervisor.json");
      Files.writeString(record, ledger.formatted(reused, reused));
      assertThat(usher.run("browser", "stop").ok().fields()).containsEntry("STOPPED", "false");

      Files.writeString(record, ledger.formatted(reused, reused));
      Files.createSymbolicLink(
          profile.resolve("SingletonLock"), Path.of("old-host-" + bystander.pid()));
      assertThat(usher.run("browser", "start").ok().fields()).containsEntry("RUNNING", "true");

      assertThat(bystander.isAlive()).isTrue();
    } finally {
      bystander.destroy();
    }
  }

  @Test
  void stopWaitsForAChildThatWritesAfterChromeHasGone() throws IOException {
    Path cookies = folder.resolve("cookies");
    Path chrome =
        Files.writeString(
            folder.resolve("slow-chrome"),
            """
            #!/bin/sh
            (while kill -0 $$; do sleep 0.1; done; sleep 2; echo written >'%s') 2>/dev/null &
            echo 'DevTools listening on ws://127.0.0.1/unused' >&2
            read -r _ <&3
            """
                .formatted(cookies));
    assertThat(chrome.toFile().setExecutable(true)).isTrue();
    usher.env("USHER_BROWSER", chrome.toString()).run("browser", "start").ok();

    usher.run("browser", "stop").ok();

    assertThat(cookies).hasContent("written");
  }

  @Test
  void profileOrPortInUseIsNamedAndLeftAlone() throws IOException {
    try (TestSite taken = new TestSite()) {
      UsherCli.Result refused = usher.run("browser", "start", "--port=" + taken.port());
      assertThat(refused.status()).isEqualTo(64);
      assertThat(refused.err()).startsWith("invalid_config: Port " + taken.port());
    }
    Path socket = folder.resolve("s");
    try (ServerSocketChannel otherChrome = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      otherChrome.bind(UnixDomainSocketAddress.of(socket));
      Path claim = Files.createSymbolicLink(profile.resolve("SingletonSocket"), socket);
      assertThat(usher.run("browser", "start").err()).startsWith("conflict: A Chrome that Usher");
      assertThat(claim).isSymbolicLink();
    }
  }

  /** Closes every other tab, as a careless driver would, and leaves its own open. */
  private static Object loginSeen(Playwright driver, String endpoint, TestSite site) {
    try (Browser browser = driver.chromium().connectOverCDP(endpoint)) {
      List.copyOf(browser.contexts().get(0).pages()).forEach(Page::close);
      Page tab = browser.contexts().get(0).newPage();
      tab.navigate(site.url());
      return tab.evaluate("`${document.cookie} ${localStorage.token}`");
    }
  }
}
