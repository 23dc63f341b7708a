package dev.usher.acceptance.factors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.adapters.Adapters;
import dev.usher.event.UsherEvent;
import dev.usher.event.UsherListener;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.KeycloakAdmin;
import dev.usher.testing.RealApp;
import dev.usher.testing.UsherCli;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A passkey is added by the command line, and then several processes log in afresh while one is
 * killed. Both apps refuse a counter that has not risen. {@code -Dusher.crowd=4} makes that 4
 * processes and 20 logins.
 */
@Tag("services")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class PasskeysOnRealAppsTest {
  private static final int PROCESSES = Integer.getInteger("usher.crowd", 1);
  private static final int LOGINS_EACH = PROCESSES + 1;
  private static final String ADAPTER =
      """
      version: 1
      name: keys
      envs:
        test: { app: "%s" }
      users:
        alice: { passkey: stored%s }
      login: form
      sharing: per-session
      """;

  @TempDir Path folder;

  @Test
  void asASecondFactorOnGitea() throws IOException {
    try (RealApp gitea = RealApp.start(RealApp.Kind.GITEA, Map.of("APP_HOST", "localhost"))) {
      UsherCli usher = project(gitea.url(), ", password: 'plain:" + RealApp.PASSWORD + "'");

      added(usher.run("passkey", "add", "test", "--at", "/user/settings/security"));
      crowd(usher, "img[title=alice]");

      assertThat(gitea.log().lines().filter(line -> line.contains("POST /user/webauthn/assertion")))
          .hasSizeGreaterThan(PROCESSES * LOGINS_EACH)
          .allMatch(line -> line.contains(" 200"));
      assertThat(usher.run("passkey", "add", "test").err()).contains("conflict", "passkey remove");
      assertThat(usher.run("passkey", "list", "test").ok().out()).contains("alice", "localhost");
      assertThat(usher.run("passkey", "remove", "test").ok().fields())
          .containsEntry("REMOVED", "true");
    }
  }

  @Test
  void inThePasswordsPlaceOnKeycloak() throws IOException {
    RealApp keycloak = RealApp.shared(RealApp.Kind.KEYCLOAK);
    new KeycloakAdmin(keycloak).addPasskeyRealm("keys");
    UsherCli usher =
        project(keycloak.url().replace("127.0.0.1", "localhost") + "/realms/keys/account", "")
            .env("FIRST_PASSWORD", RealApp.PASSWORD);

    added(
        usher.run(
            "passkey",
            "add",
            "test",
            "--password",
            "env:FIRST_PASSWORD",
            "--at",
            "/account-security/signing-in"));
    crowd(usher, "text=Alice Example");
  }

  private UsherCli project(String url, String password) throws IOException {
    Files.writeString(folder.resolve("usher.yaml"), ADAPTER.formatted(url, password));
    return UsherCli.in(folder);
  }

  private static void added(UsherCli.Result result) {
    assertThat(result.ok().fields())
        .containsEntry("SITE", "localhost")
        .containsEntry("USED", "true");
  }

  private void crowd(UsherCli usher, String marker) {
    Function<Integer, UsherCli.Running> start =
        logins -> {
          ProcessBuilder command =
              ChildJvm.of(
                  FreshLogins.class, folder.resolve("usher.yaml").toString(), marker, "" + logins);
          command.environment().put("USHER_HOME", usher.home().toString());
          return new UsherCli.Running(command);
        };
    List<UsherCli.Running> processes =
        Stream.generate(() -> start.apply(LOGINS_EACH)).limit(PROCESSES - 1).toList();
    try (UsherCli.Running victim = start.apply(0)) {
      victim.awaitOut("signed");
      victim.process().descendants().forEach(ProcessHandle::destroyForcibly);
      victim.process().destroyForcibly();
    }

    Stream.concat(processes.stream(), Stream.of(start.apply(LOGINS_EACH)))
        .forEach(
            process ->
                assertThat(process.finish().ok().out().lines().filter("in"::equals))
                    .hasSize(LOGINS_EACH));
  }

  /**
   * With no logins to make, it stops when the site has a signature and nothing else has been saved.
   */
  static final class FreshLogins {
    public static void main(String[] arguments) {
      Account alice = Adapters.load(Path.of(arguments[0])).env("test").user("alice");
      int logins = Integer.parseInt(arguments[2]);
      UsherListener freezing =
          event -> {
            if (logins == 0 && event instanceof UsherEvent.LoginEvent) {
              System.out.println("signed");
              new Semaphore(0).acquireUninterruptibly();
            }
          };
      try (TokenManager tokens = TokenManager.builder().listener(freezing).build();
          SessionManager sessions = SessionManager.builder().tokens(tokens).build()) {
        for (int i = 0; i < Math.max(1, logins); i++) {
          try (Session session = sessions.open(alice)) {
            session.page().locator(arguments[1]).first().waitFor();
            System.out.println("in");
          }
        }
      }
    }
  }
}
