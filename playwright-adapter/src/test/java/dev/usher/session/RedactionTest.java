package dev.usher.session;

import static dev.usher.session.FailureAssertions.assertFails;
import static dev.usher.testing.Archives.unzipped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.RequestOptions;
import dev.usher.ErrorCode;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.state.BrowserState;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.TestSite;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A session's traces, logs and errors hold no secret. */
@Timeout(60)
class RedactionTest {
  private static final String TOKEN = "tok9F3kq7ZpLm2Xv81Rw";
  private static final String COOKIE = "c00k1eQz83Lw0PdT7nYb";
  private static final String PASSWORD = "Tr0ub4dor \"&3\" horse";
  private static final String PAGE =
      """
      <h1>Checkout</h1><input id=name><input id=pw type=password><input id=off disabled>
      <button onclick="
        console.log('sending', localStorage.auth, pw.value, document.cookie);
        fetch('/api?a=' + localStorage.auth + '&b=' + encodeURIComponent(pw.value), {
          method: 'POST', headers: {Authorization: 'Bearer ' + localStorage.auth},
          body: JSON.stringify({x: pw.value, y: btoa(pw.value)}),
        }).then(() => this.textContent = 'Sent')">Send</button>""";

  @RegisterExtension static final TestBrowser BROWSER = new TestBrowser();

  @TempDir Path folder;

  private final CompletableFuture<Void> finished = new CompletableFuture<>();
  private final TestSite site =
      new TestSite()
          .page("/api", "{}")
          .on("/hang", exchange -> finished.join())
          .on(
              "/",
              exchange -> {
                exchange.getResponseHeaders().add("Set-Cookie", "visit=" + COOKIE);
                TestSite.reply(exchange, 200, "text/html", PAGE);
              });

  @AfterEach
  void stop() {
    finished.complete(null);
    site.close();
  }

  private Session open(SessionOptions.Builder options) {
    options.state(
        BrowserState.builder()
            .localStorage(Origin.of(site.url()), "auth", Secret.of(TOKEN))
            .build());
    return BROWSER.sessions().open(URI.create(site.url("/")), options.build());
  }

  private static void send(Page page) {
    page.fill("#name", "Ordinary-Text-42");
    page.fill("#pw", PASSWORD);
    page.click("button");
    page.getByText("Sent").waitFor();
  }

  private static void assertClean(String text) {
    for (String secret : List.of(TOKEN, COOKIE, PASSWORD)) {
      assertThat(text)
          .doesNotContain(secret, URLEncoder.encode(secret, UTF_8))
          .doesNotContain(
              Base64.getEncoder().withoutPadding().encodeToString(secret.getBytes(UTF_8)));
    }
    assertThat(text).doesNotContain("Tr0ub4dor");
  }

  @Test
  void traceAcrossTwoContextsHasNoSecretAndLoadsInTheViewer() throws Exception {
    Path file = folder.resolve("trace.zip");
    try (Session session = open(SessionOptions.builder().trace(file))) {
      send(session.page());
      session.recreate(options -> options.viewport(900, 700));
      session.page().hover("h1");
    }

    assertThat(unzipped(file))
        .contains("Ordinary-Text-42", "/api?a=")
        .satisfies(RedactionTest::assertClean);
    ProcessBuilder command =
        DriverFiles.command("show-trace", "--host=127.0.0.1", "--port=0", file.toString());
    // Keeps it from opening the desktop's browser.
    command.environment().put("PWTEST_UNDER_TEST", "1");
    Process viewer = command.start();
    try {
      String line =
          viewer.inputReader().lines().filter(l -> l.contains("http://")).findFirst().orElseThrow();
      Page page =
          BROWSER.sessions().open(URI.create(line.substring(line.indexOf("http://")))).page();
      for (String action : List.of("Navigate", "Ordinary-Text-42", "Hover")) {
        page.locator(".action-title").getByText(action).first().click();
      }
      page.frameLocator("iframe.snapshot-visible").getByText("Checkout").waitFor();
    } finally {
      viewer.destroy();
    }
  }

  /** Playwright collects call stacks only if the environment names the sources. */
  static final class Traced {
    public static void main(String[] arguments) {
      SessionOptions options = SessionOptions.builder().trace(Path.of(arguments[0])).build();
      try (SessionManager sessions = SessionManager.builder().build()) {
        sessions.open(options).page().setContent("Hello");
      }
    }
  }

  @Test
  void traceThatIsSavedAtCloseHasItsCallStacks() throws Exception {
    Path file = folder.resolve("trace.zip");
    ProcessBuilder child = ChildJvm.of(Traced.class, file.toString());
    child.environment().put("PLAYWRIGHT_JAVA_SRC", "src/test/java");

    assertThat(child.start().waitFor()).isZero();

    assertThat(unzipped(file).lines()).anyMatch(line -> line.contains("RedactionTest$Traced.main"));
  }

  @Test
  void rawTraceFilesArePrivateAndRemoved() throws Exception {
    String mark = UUID.randomUUID().toString();
    site.page("/api", mark);
    Session session = open(SessionOptions.builder());
    session.startTracing();
    send(session.page());
    await().atMost(Duration.ofSeconds(40)).until(() -> !rawFilesHolding(mark).isEmpty());
    Path artifacts = rawFilesHolding(mark).get(0).getParent().getParent();
    assertThat(Files.getPosixFilePermissions(artifacts))
        .allMatch(p -> p.name().startsWith("OWNER"));

    session.stopTracing(folder.resolve("trace.zip"));
    assertThat(filesUnder(artifacts)).allMatch(file -> file.getParent().endsWith("resources"));
    session.startTracing();
    send(session.page());
    session.close();

    await()
        .atMost(Duration.ofSeconds(40))
        .untilAsserted(() -> assertThat(filesUnder(artifacts)).isEmpty());
  }

  /** Other programs have drivers too; a body is named by its hash, which tells ours apart. */
  private static List<Path> rawFilesHolding(String text) throws IOException {
    List<Path> found = new ArrayList<>();
    Path temp = Path.of(System.getProperty("java.io.tmpdir"));
    try (var drivers = Files.newDirectoryStream(temp, "usher-[0-9]*")) {
      for (Path driver : drivers) {
        File[] artifacts = driver.toFile().listFiles();
        for (File each : artifacts == null ? new File[0] : artifacts) {
          found.add(
              each.toPath().resolve("resources").resolve(DigestUtils.sha1Hex(text) + ".html"));
        }
      }
    }
    return found.stream().filter(Files::exists).toList();
  }

  /** Not {@code Files.walk}, which throws if a file is removed after it was listed. */
  private static List<Path> filesUnder(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    try (var entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (Files.isDirectory(entry)) {
          files.addAll(filesUnder(entry));
        } else if (Files.isRegularFile(entry)) {
          files.add(entry);
        }
      }
    }
    return files;
  }

  @Test
  void traceThatCannotBeWrittenCanBeSavedElsewhere() throws IOException {
    Session session = open(SessionOptions.builder().trace());
    Path notAFolder = Files.createFile(folder.resolve("file"));
    assertFails(ErrorCode.CONFLICT, session::startTracing);

    assertFails(ErrorCode.IO_ERROR, () -> session.stopTracing(notAFolder.resolve("trace.zip")));
    session.stopTracing(folder.resolve("trace.zip"));

    assertThat(unzipped(folder.resolve("trace.zip"))).contains("Checkout");
    assertFails(ErrorCode.CONFLICT, () -> session.stopTracing(folder.resolve("again.zip")));
  }

  @Test
  void logsHoldNoSecret() {
    Session session = open(SessionOptions.builder());

    send(session.page());
    session.page().evaluate("alert('hello ' + localStorage.auth)");

    assertThat(session.consoleLog().toString())
        .contains("sending")
        .satisfies(RedactionTest::assertClean);
    assertThat(session.networkLog().toString())
        .contains("/api?a=")
        .satisfies(RedactionTest::assertClean);
    assertThat(session.dialogLog().toString())
        .contains("hello")
        .satisfies(RedactionTest::assertClean);
  }

  @Test
  void timedOutFillOrRequestQuotesNeitherValueNorHeaders() {
    Page page = open(SessionOptions.builder()).page();
    page.setDefaultTimeout(1000);
    RequestOptions request =
        RequestOptions.create().setHeader("Authorization", "Bearer " + TOKEN).setTimeout(1000);

    List<Throwable> failures =
        List.of(
            catchThrowable(() -> page.fill("#off", PASSWORD)),
            catchThrowable(() -> page.context().request().get(site.url("/hang"), request)));

    assertThat(failures)
        .extracting(FailureAssertions::printed)
        .allSatisfy(text -> assertThat(text).contains("Timeout"))
        .allSatisfy(RedactionTest::assertClean);
  }
}
