package dev.usher.cli.internal.init;

import static dev.usher.cli.internal.init.SampleApps.PASSWORD;
import static dev.usher.cli.internal.init.SampleApps.USER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.cli.InProcess;
import dev.usher.cli.Windowless;
import dev.usher.examples.demo.DemoSite;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import dev.usher.testing.UsherCli.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.Credentials;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Status 0 from {@code init} means that its draft logged in afresh and opened the app. */
@Execution(ExecutionMode.CONCURRENT)
class InitCommandTest {
  private static final String ALICES_PASSWORD = "Looking-Glass-7";
  private static final String ALICES_SEED = "KVZWQZLSEBSGK3LPEBZWQ33QEBZWKZLE";
  private static final String BOBS_PASSWORD = "Kettle-Whistle-4";

  @TempDir Path folder;
  private final SampleApps sample = new SampleApps();

  @AfterEach
  void stopApps() {
    sample.close();
  }

  @Test
  void aDraftMadeWithTotpAlsoServesAUserWithout() throws IOException {
    try (DemoSite shop = DemoSite.start()) {
      init("alice", ALICES_PASSWORD, shop.url(), "--totp", source("seed", ALICES_SEED)).ok();

      assertThat(draft())
          .doesNotContain(ALICES_PASSWORD, ALICES_SEED, "eyJ")
          .contains("${totp}", "bearer:", "/api/me");
      Files.writeString(
          adapter(),
          draft()
              .replace(
                  "users:\n", "users:\n  bob: { password: \"plain:" + BOBS_PASSWORD + "\" }\n"));
      assertThat(usher("token", "local", "--user", "bob", "--print").ok().out()).startsWith("eyJ");
      assertThat(shop.refusals()).isZero();
    }
  }

  @Test
  void onlyDeploymentsThatAcceptOneLoginShareARealm() throws IOException {
    try (DemoSite shop = DemoSite.start();
        DemoSite unrelated = DemoSite.start()) {
      String twin = shop.url().replace("127.0.0.1", "localhost");

      Result result =
          init("bob", BOBS_PASSWORD, "a=" + shop.url(), "other=" + unrelated.url(), "b=" + twin)
              .ok();

      assertThat(result.fields()).containsEntry("REALMS", "a,other");
      assertThat(usher("token", "b").fields())
          .containsEntry("REALM", "a")
          .containsEntry("CACHED", "true");
      assertThat(shop.logins()).as("one through the form, and one for the proof").isEqualTo(2);
    }
  }

  @Test
  void formsThatAskForTheNameFirst() throws IOException {
    initSample(sample.nameThenPassword());

    assertThat(draft()).contains("submit:", "cookies: all", "${app}/account");
    assertWrongPasswordIsRecognised();
  }

  @Test
  void jsonWithACsrfHeaderAndACookie() throws IOException {
    initSample(sample.jsonWithCookie("word.value", PASSWORD, ""));

    assertThat(draft()).contains("css:meta[name=csrf-token]@content", "/success: true");
    assertWrongPasswordIsRecognised();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sessionStorage", "indexedDB"})
  void aTokenFromAnotherOriginInsideThePagesOwnJson(String storage) throws IOException {
    initSample(sample.tokenIn(storage));

    assertThat(draft())
        .contains("- " + storage + ":", "${api}/token", "expires:")
        .doesNotContain("dark");
    assertWrongPasswordIsRecognised();
  }

  @Test
  void theCodeFlowWithPkce() throws IOException {
    initSample(sample.codeFlow());

    assertThat(draft()).contains("${pkce.challenge}", "${pkce.verifier}", "query:code");
    assertWrongPasswordIsRecognised();
  }

  @Test
  void anAnswerThatIsAlways200IsConfirmedByTheServer() throws IOException {
    initSample(sample.wordForAnswer());

    assertThat(draft()).contains("pattern:", "goto: confirm", "landing:", "/?user=${username}");
    assertWrongPasswordIsRecognised();
  }

  @Test
  void aPasswordThatThePageHashesIsLeftToTheForm() throws IOException {
    sample.jsonWithCookie("word.value.length", String.valueOf(PASSWORD.length()), "");

    assertThat(init(USER, PASSWORD, sample.app.url()).ok().fields()).containsEntry("LOGIN", "form");
    assertThat(draft()).contains("login: form", "no request held the password");
  }

  @Test
  void httpBasic() throws IOException {
    String good = Credentials.basic(USER, PASSWORD, UTF_8);
    sample.app.on(
        "/",
        it -> {
          it.getResponseHeaders().add("WWW-Authenticate", "Basic realm=app");
          boolean isGood = good.equals(it.getRequestHeaders().getFirst("Authorization"));
          TestSite.reply(it, isGood ? 200 : 401, "text/html", "<h1>Files</h1>");
        });

    assertThat(init(USER, PASSWORD, sample.app.url()).ok().fields())
        .containsEntry("LOGIN", "basic");
    assertWrongPasswordIsRecognised();
  }

  @Test
  void aServersErrorIsNamed() throws IOException {
    sample.app.on("/", it -> TestSite.reply(it, 500, "text/html", "<h1>Oops</h1>"));

    assertThat(init(USER, PASSWORD, sample.app.url()).err()).contains("status 500");
  }

  @Test
  void aWrongPasswordIsSentOnceAndTheOldFileIsKept() throws IOException {
    Files.writeString(adapter(), "mine");
    try (DemoSite shop = DemoSite.start()) {
      Result result = init("bob", "not-the-password", shop.url(), "--force");

      assertThat(result.err()).contains("bad_credentials: ").doesNotContain("not-the-password");
      assertThat(result.status()).isEqualTo(5);
      assertThat(shop.refusals()).isOne();
      assertThat(adapter()).hasContent("mine");
      assertThat(folder.resolve("usher-init-failure/page.png")).isNotEmptyFile();
      assertThat(folder.resolve("usher-init-failure/requests.txt"))
          .content()
          .contains("-> 401")
          .doesNotContain("not-the-password");
    }
  }

  @Test
  void aSecondFactorWithNoSeedSaysWhatToAdd() throws IOException {
    try (DemoSite shop = DemoSite.start()) {
      Result result = init("alice", ALICES_PASSWORD, shop.url());

      assertThat(result.err()).contains("human_required: ", "--totp");
      assertThat(adapter()).doesNotExist();
    }
  }

  @Test
  void aPersonsLoginIsDraftedLikeAnyOther() throws Exception {
    Result result = initByPerson("word.value", PASSWORD);

    assertThat(result.fields()).containsEntry("LOGIN", "scripted");
    assertThat(draft()).contains(USER, "password: prompt", "${password}").doesNotContain("w0rd");
  }

  @Test
  void aLoginThatCannotBeRepeatedIsLeftToThePersonAndCached() throws Exception {
    Result result = initByPerson("word.value.length", String.valueOf(PASSWORD.length()));

    assertThat(result.fields()).containsEntry("LOGIN", "human");
    assertThat(UsherCli.in(folder).run("open", "local", "--text", "h1").ok().fields())
        .containsEntry("TEXT", "Dashboard");
  }

  /** The page's own script plays the person, once the command has asked for one. */
  private Result initByPerson(String passwordExpression, String expected) throws Exception {
    AtomicBoolean asked = new AtomicBoolean();
    CountDownLatch loggedIn = new CountDownLatch(1);
    sample.jsonWithCookie(
        passwordExpression,
        expected,
        """
        const waiting = setInterval(async () => {
          if (!(await fetch("/asked")).ok) return;
          clearInterval(waiting);
          for (const [field, text] of [[who, '%s'], [word, '%s']]) {
            field.focus();
            document.execCommand("insertText", false, text);
          }
          go.click();
        }, 1000);
        onpagehide = () => navigator.sendBeacon("/left");"""
            .formatted(USER, PASSWORD));
    sample.app.on("/asked", it -> it.sendResponseHeaders(asked.getAndSet(false) ? 200 : 404, -1));
    sample.app.on("/left", it -> loggedIn.countDown());

    try (UsherCli.Running init =
        Windowless.browser(UsherCli.in(folder), folder)
            .start("init", sample.app.url(), "--headed")) {
      init.awaitErr("press Enter");
      asked.set(true);
      loggedIn.await();
      init.process().getOutputStream().write('\n');
      init.process().getOutputStream().flush();
      return init.finish().ok();
    }
  }

  private void initSample(SampleApps apps) throws IOException {
    init(USER, PASSWORD, apps.app.url()).ok();
    assertThat(draft()).doesNotContain("w0rd").doesNotContain(apps.issued);
  }

  private void assertWrongPasswordIsRecognised() throws IOException {
    source("password", "stale");
    assertThat(usher("token", "local", "--fresh").err()).startsWith("bad_credentials: ");
  }

  private Result init(String user, String password, String... arguments) throws IOException {
    List<String> all =
        new ArrayList<>(
            List.of("init", "--user", user, "--password", source("password", password)));
    all.addAll(List.of(arguments));
    return usher(all.toArray(String[]::new));
  }

  private Result usher(String... arguments) {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(
        List.of(
            "--adapter",
            adapter().toString(),
            "--store",
            "jdbc:sqlite:" + folder.resolve("store.db")));
    return InProcess.usher(all.toArray(String[]::new));
  }

  private String source(String name, String secret) throws IOException {
    return "file:" + Files.writeString(folder.resolve(name), secret);
  }

  private Path adapter() {
    return folder.resolve("usher.yaml");
  }

  private String draft() throws IOException {
    return Files.readString(adapter());
  }
}
