package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import dev.usher.testing.UsherCli.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteJDBCLoader;

/** Each mistake gets one coded line, with no stack trace and no secret, and loses nothing. */
class BadCommandInputTest extends CliShopFixture {
  @Test
  void aServerThatNeverAnswersIsUnreachable() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      editAdapter(shop.url(), "http://127.0.0.1:" + silent.getLocalPort());

      assertFails(tokenForBob(), 1, "unreachable");
    }
  }

  @Test
  void aWrongPasswordIsSentOnceHoweverOftenTheCommandRuns() throws IOException {
    editAdapter(BOBS_PASSWORD, BOBS_PASSWORD + "-stale");

    assertFails(tokenForBob(), 5, "bad_credentials");
    assertFails(tokenForBob(), 5, "bad_credentials");
    assertThat(shop.refusals()).isOne();
  }

  @Test
  void aStoppedServerIsUnreachableAndTheCachedLoginSurvives() {
    tokenForBob().ok();
    shop.close();

    assertFails(usher.run("token", "staging", "--user", "bob", "--fresh"), 1, "unreachable");
    assertThat(tokenForBob().fields()).containsEntry("CACHED", "true");
  }

  @Test
  void aServerThatAnswersWithHtmlIsUnexpected() throws IOException {
    try (TestSite portal = new TestSite().page("/api/login", "<h1>Down for maintenance</h1>")) {
      editAdapter(shop.url(), portal.url());

      assertFails(tokenForBob(), 1, "unexpected_response");
    }
  }

  @Test
  void anUnknownEnvOrUserListsTheKnownOnes() {
    Result env = usher.run("token", "stagign");
    Result user = usher.run("open", "staging", "--user", "eve");

    assertFails(env, 64, "invalid_config");
    assertThat(env.err()).contains("staging");
    assertFails(user, 64, "invalid_config");
    assertThat(user.err()).contains("alice", "bob");
  }

  @Test
  void aMissingAdapterSaysHowToGetOne() throws IOException {
    Files.delete(adapter);

    Result result = tokenForBob();

    assertFails(result, 64, "invalid_config");
    assertThat(result.err()).contains("--adapter", "usher init");
  }

  @Test
  void aMissingBrowserIsNamed() {
    Result result = usher.env("USHER_BROWSER", "/no/such/chrome").run("open", "staging");

    assertFails(result, 1, "browser_unavailable");
    assertThat(result.err()).contains("/no/such/chrome");
  }

  @Test
  void aStateFileThatIsNotOneIsRefusedBeforeAnyLogin() {
    assertFails(usher.run("open", "staging", "--state", "usher.yaml"), 64, "invalid_state_file");
    assertThat(shop.logins()).isZero();
  }

  @Test
  void anOutputThatIsAPipeIsRefusedBeforeAnyLogin() throws Exception {
    String pipe = adapter.resolveSibling("pipe").toString();
    assertThat(new ProcessBuilder("mkfifo", pipe).start().waitFor()).isZero();

    assertFails(usher.run("open", "staging", "--screenshot", pipe), 64, "invalid_argument");
    assertThat(shop.logins()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"usher.db", "keyset.json"})
  void aDamagedFileIsLeftAsItWasFound(String name) throws IOException {
    tokenForBob().ok();
    Path file = usher.home().resolve(name);
    byte[] sound = Files.readAllBytes(file);
    String damage = "not what Usher wrote\n".repeat(300);
    Files.writeString(file, damage);

    assertFails(tokenForBob(), 1, "store_unreadable");
    assertThat(file).hasContent(damage);

    Files.write(file, sound);
    assertThat(tokenForBob().fields()).containsEntry("CACHED", "true");
  }

  @Test
  void aLeftoverThatSqliteCannotDeleteIsNoError() throws IOException {
    Path temporary = folder.resolve("temporary");
    Files.createDirectories(temporary.resolve("sqlite-" + SQLiteJDBCLoader.getVersion() + "-a/b"));

    assertThat(tokenForBobUnpackingIn(temporary).ok().err()).isEmpty();
  }

  @Test
  void sqliteThatCannotBeUnpackedIsOneCodedLine() {
    Result result = tokenForBobUnpackingIn(folder.resolve("missing"));

    assertFails(result, 1, "store_unavailable");
    assertThat(result.err()).contains("org.sqlite.tmpdir");
  }

  private Result tokenForBobUnpackingIn(Path temporary) {
    ProcessBuilder token = usher.command("token", "staging", "--user", "bob");
    token.command().add(1, "-Dorg.sqlite.tmpdir=" + temporary);
    return UsherCli.run(token);
  }

  private Result tokenForBob() {
    return usher.run("token", "staging", "--user", "bob");
  }

  private static void assertFails(Result result, int status, String code) {
    assertThat(result.err()).startsWith(code + ": ").hasLineCount(1).doesNotContain(BOBS_PASSWORD);
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(status);
  }
}
