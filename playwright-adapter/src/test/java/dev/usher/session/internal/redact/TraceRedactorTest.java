package dev.usher.session.internal.redact;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.Tracing;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.usher.ErrorCode;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.launch.Driver;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.state.BrowserState;
import dev.usher.state.StateFile;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records one real trace. The redactor is told of one secret, and must find the others itself. */
class TraceRedactorTest {
  private static final String KNOWN = "kn0wn/in+advance";
  private static final String PASSWORD = "Zürich \"h0rse\" & 7";
  private static final String PAGE =
      """
      <h1>Sign in</h1>
      <form onsubmit="event.preventDefault(); send(this)">
        <input name="user" aria-label="User">
        <table><tr><td>Word</td><td><input id="w" name="word" type="password"></td></tr></table>
        <input id="once" autocomplete="one-time-code">
        <input type="hidden" name="_csrf" value="formGuardQ">
        <button type="button" id="show" onclick="w.type = 'text'">Show</button>
        <button id="go">Go</button>
      </form>
      <iframe srcdoc="<input autocomplete=cc-csc>"></iframe>
      <script>
        async function send(form) {
          const answer = await fetch("/login", { method: "POST", body: new URLSearchParams(new FormData(form)) });
          const { access_token } = await answer.json();
          console.log("got", access_token, { password: w.value });
          await fetch("/me?t=" + access_token, { headers: { Authorization: "Bearer " + access_token } });
          document.body.append("Welcome " + access_token);
        }
      </script>
      """;

  @TempDir static Path folder;
  private static Driver driver;
  private static Browser browser;
  private static Map<String, String> raw;
  private static Map<String, String> clean;

  static List<String> secrets() {
    return List.of(
        KNOWN,
        "h0rse",
        "qzqzq",
        "zxw",
        "formGuardQ",
        "issued4Xy81Tok3n",
        "serverCookieQ",
        "storedValueQ",
        "basicPassQ",
        "apiKeyQ",
        "initScriptQ",
        "neverLandedQ",
        "expectedQ");
  }

  @BeforeAll
  static void record() throws ReflectiveOperationException {
    driver = new Driver();
    browser = driver.host(BrowserSource.local(true, null)).connect(new CallObserver() {}).browser();
    try (TestSite site = new TestSite().page("/", PAGE).page("/me", "ok")) {
      site.on(
          "/login",
          exchange -> {
            exchange.getResponseHeaders().add("Set-Cookie", "s=serverCookieQ; HttpOnly");
            exchange.getResponseHeaders().add("ETag", "hashOfBodyQ");
            TestSite.reply(
                exchange, 200, "application/json", "{\"access_token\":\"issued4Xy81Tok3n\"}");
          });
      BrowserState state =
          BrowserState.builder()
              .localStorage(Origin.of(site.url()), "k", Secret.of("storedValueQ"))
              .build();
      BrowserContext context =
          browser.newContext(
              new Browser.NewContextOptions()
                  .setStorageState(StateFile.toJson(state).reveal())
                  .setHttpCredentials("al", "basicPassQ")
                  .setExtraHTTPHeaders(Map.of("X-Api-Key", "apiKeyQ")));
      // By name, because this file must also compile against a Playwright that lacks the option.
      Tracing.StartOptions options = new Tracing.StartOptions().setSnapshots(true);
      options.getClass().getField("ariaSnapshots").set(options, true);
      context.tracing().start(options);
      context.addInitScript("window.seed = 'initScriptQ'");
      signIn(context.newPage(), site);
      context.cookies();
      context.tracing().stop(new Tracing.StopOptions().setPath(folder.resolve("raw.zip")));
      context.close();
    }
    TraceRedactor.redact(
        folder.resolve("raw.zip"),
        folder.resolve("clean.zip"),
        new Redactor().add(Secret.of(KNOWN)));
    raw = DriverRig.unzip(folder.resolve("raw.zip"));
    clean = DriverRig.unzip(folder.resolve("clean.zip"));
  }

  private static void signIn(Page page, TestSite site) {
    String encoded = Base64.getEncoder().encodeToString(("x" + KNOWN).getBytes(UTF_8));
    page.navigate(site.url("/?a=" + URLEncoder.encode(KNOWN, UTF_8) + "&b=" + encoded));
    page.evaluate("value => value", KNOWN);
    page.getByLabel("User").fill("ordinary-name");
    page.locator("#w").fill(PASSWORD);
    page.locator("#once").pressSequentially("qzqzq");
    page.frameLocator("iframe").locator("input").fill("zxw");
    page.keyboard().press("j");
    page.keyboard().press("Backspace");
    page.locator("#show").click();
    page.locator("#once").inputValue();
    page.ariaSnapshot();
    assertThatThrownBy(
            () ->
                assertThat(page.locator("#once"))
                    .hasValue("expectedQ", new LocatorAssertions.HasValueOptions().setTimeout(500)))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(
            () -> page.fill("#missing", "neverLandedQ", new Page.FillOptions().setTimeout(50)))
        .isInstanceOf(TimeoutError.class);
    page.locator("#go").click();
    page.getByText("Welcome").waitFor();
  }

  @AfterAll
  static void stop() {
    driver.close();
  }

  @ParameterizedTest
  @MethodSource("secrets")
  void secretIsInTheRawTraceAndNotInTheCleanOne(String secret) {
    assertThat(linesWith(raw, secret)).isNotEmpty();
    assertThat(linesWith(clean, secret)).isEmpty();
  }

  @Test
  void encodedFormsAndSingleKeysGoToo() {
    String base64 = Base64.getEncoder().encodeToString(("x" + KNOWN).getBytes(UTF_8));
    for (String form : List.of("in%2Badvance", base64.substring(4, 16), "\"key\":\"j\"")) {
      assertThat(linesWith(raw, form)).as(form).isNotEmpty();
      assertThat(linesWith(clean, form)).isEmpty();
    }
  }

  @Test
  void whatIsNoSecretStays() {
    for (String kept :
        List.of(
            "\"value\":\"ordinary-name\"",
            "Backspace",
            "Bearer [redacted]",
            "user=ordinary-name")) {
      assertThat(linesWith(clean, kept)).as(kept).isNotEmpty();
    }
  }

  @Test
  void noHashOfASecretBodyRemainsAndEveryNamedFileExists() {
    List<String> hashes =
        raw.values().stream()
            .filter(body -> body.startsWith("user="))
            .map(DigestUtils::sha1Hex)
            .toList();

    assertThat(hashes).hasSize(1);
    assertThat(raw.keySet()).anyMatch(name -> name.contains(hashes.get(0)));
    assertThat(clean.toString()).doesNotContain(hashes.get(0), "hashOfBodyQ");
    assertThat(
            Pattern.compile("\"_?file\":\"([^\"]+)")
                .matcher(clean.toString())
                .results()
                .map(file -> file.group(1)))
        .isNotEmpty()
        .isSubsetOf(clean.keySet());
  }

  @Test
  void copyIsPrivateAndABrokenTraceLeavesNoFile(@TempDir Path other) throws IOException {
    assertThat(Files.getPosixFilePermissions(folder.resolve("clean.zip")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    Path broken = Files.writeString(folder.resolve("broken.zip"), "not a zip");
    assertThatThrownBy(() -> TraceRedactor.redact(broken, other.resolve("out.zip"), new Redactor()))
        .hasFieldOrPropertyWithValue("code", ErrorCode.IO_ERROR);
    assertThat(other).isEmptyDirectory();
  }

  @Test
  void viewerShowsActionsSnapshotsAndBodies() {
    ProcessBuilder command =
        DriverFiles.command(
            "show-trace",
            "--host",
            "127.0.0.1",
            "--port",
            "0",
            folder.resolve("clean.zip").toString());
    // Keeps it from opening the desktop's browser.
    command.environment().put("PWTEST_UNDER_TEST", "1");
    try (UsherCli.Running viewer = new UsherCli.Running(command);
        Page page = browser.newPage()) {
      page.setDefaultTimeout(120_000);
      page.navigate(viewer.awaitOut("Listening on (\\S+)"));
      page.getByRole(AriaRole.TREEITEM).getByText("#go").click();

      FrameLocator snapshot = page.frameLocator("iframe.snapshot-visible[name=snapshot]");
      assertThat(snapshot.locator("h1").textContent()).isEqualTo("Sign in");
      LocatorAssertions.HasValueOptions patiently =
          new LocatorAssertions.HasValueOptions().setTimeout(60_000);
      assertThat(snapshot.getByLabel("User")).hasValue("ordinary-name", patiently);
      assertThat(snapshot.locator("#w")).hasValue(Redactor.MASK, patiently);

      page.getByRole(AriaRole.TAB, new Page.GetByRoleOptions().setName("Network")).click();
      page.getByText("login", new Page.GetByTextOptions().setExact(true)).click();
      page.getByRole(AriaRole.TAB, new Page.GetByRoleOptions().setName("Response")).click();
      page.getByText("\"access_token\": \"[redacted]\"").waitFor();
      page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/trace-viewer.png")));
    }
  }

  private static List<String> linesWith(Map<String, String> trace, String text) {
    return trace.values().stream()
        .flatMap(String::lines)
        .filter(line -> line.contains(text))
        .toList();
  }
}
