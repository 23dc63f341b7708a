package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.KeycloakAdmin;
import dev.usher.testing.RealApp;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keycloak refuses parallel logins, a reused code and a reused refresh token. */
@Tag("services")
class KeycloakRotationTest {
  private static final int ROTATIONS = 5;

  private final RealApp keycloak = RealApp.shared(RealApp.Kind.KEYCLOAK);
  private final KeycloakAdmin admin = new KeycloakAdmin(keycloak);
  private final List<Process> workers = new ArrayList<>();
  @TempDir Path home;

  @AfterEach
  void restore() {
    workers.forEach(Process::destroyForcibly);
    admin.tokenLifetime(Duration.ofSeconds(60));
  }

  @Test
  void fourProcessesOfEightThreadsShareOneLoginThroughFiveRotations() throws Exception {
    String carol = keycloak.unusedTotpUser();
    int earlierRefusals = admin.events("REFRESH_TOKEN_ERROR");
    admin.tokenLifetime(Duration.ofSeconds(3));
    for (String env : List.of("account", "admin", "account", "admin")) {
      ProcessBuilder worker =
          ChildJvm.of(Worker.class, keycloak.adapterFile().toString(), home.toString(), env, carol);
      worker.environment().putAll(keycloak.environment());
      workers.add(worker.start());
    }
    for (Process worker : workers) {
      assertThat(worker.inputReader().readLine()).isEqualTo("ready");
    }

    for (Process worker : workers) {
      worker.getOutputStream().close();
    }

    for (Process worker : workers) {
      assertThat(worker.waitFor()).as("a worker's exit status").isZero();
    }
    assertThat(admin.events("LOGIN", carol)).isOne();
    assertThat(admin.events("LOGIN_ERROR", carol)).isZero();
    assertThat(admin.events("REFRESH_TOKEN", carol)).isGreaterThanOrEqualTo(ROTATIONS);
    assertThat(admin.events("REFRESH_TOKEN_ERROR")).isEqualTo(earlierRefusals);
  }

  @Test
  void aUserWhoMustChangeHisPasswordNeedsAPerson() {
    FrontendAdapter adapter =
        Adapters.loader().environment(keycloak.environment()).load(keycloak.adapterFile());

    try (Store store = Store.inFolder(home);
        TokenManager tokens = TokenManager.builder().store(store).build()) {
      assertThatExceptionOfType(UsherException.class)
          .isThrownBy(() -> tokens.login(adapter.env("account").user("dave")))
          .extracting(UsherException::code)
          .isEqualTo(ErrorCode.HUMAN_REQUIRED);
    }
  }

  /** When its stdin closes, uses one login on eight threads. It fails if a token is refused. */
  static final class Worker {
    private static final HttpClient HTTP =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static void main(String[] arguments) throws Exception {
      Account account = Adapters.load(Path.of(arguments[0])).env(arguments[2]).user(arguments[3]);
      ExecutorService threads = Executors.newFixedThreadPool(8);
      try (Store store = Store.inFolder(Path.of(arguments[1]));
          TokenManager tokens = TokenManager.builder().store(store).build()) {
        System.out.println("ready");
        System.in.readAllBytes();
        Callable<Void> use = () -> useThroughRotations(tokens, account);
        for (Future<Void> thread : threads.invokeAll(Collections.nCopies(8, use))) {
          thread.get();
        }
      } finally {
        threads.shutdownNow();
      }
    }

    private static Void useThroughRotations(TokenManager tokens, Account account) throws Exception {
      URI userInfo = URI.create(account.env().api() + "/protocol/openid-connect/userinfo");
      Set<Secret> accepted = new HashSet<>();
      while (accepted.size() <= ROTATIONS) {
        Login login = tokens.login(account);
        Secret token = login.bearer().orElseThrow();
        if (!accepted.contains(token)) {
          HttpRequest request =
              HttpRequest.newBuilder(userInfo)
                  .header("Authorization", "Bearer " + token.reveal())
                  .build();
          int status = HTTP.send(request, BodyHandlers.discarding()).statusCode();
          // On a busy machine, a three-second token can run out on its way to the server.
          if (status == 200 || Instant.now().isBefore(login.expiresAt())) {
            assertThat(status).as("the answer to a live token").isEqualTo(200);
            accepted.add(token);
          }
        }
        Thread.sleep(50);
      }
      return null;
    }
  }
}
