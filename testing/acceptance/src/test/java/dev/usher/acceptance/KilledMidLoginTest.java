package dev.usher.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.store.Store;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** It starts fifty JVMs, so it runs with the heavier tests. */
@Tag("services")
class KilledMidLoginTest {
  private static final int KILLS = 50;
  private static final int KILLED_BY_SIGKILL = 128 + 9;

  /** A stale token is renewed in the background, which would spend it before it is looked at. */
  private static final Duration CHECKERS_LIFE = Duration.ofHours(1);

  private final Set<String> unspent = ConcurrentHashMap.newKeySet();
  private final Semaphore requests = new Semaphore(0);
  private final TestSite site = new TestSite().on("/token", this::rotate);
  private final List<Process> victims = new ArrayList<>();
  @TempDir Path home;
  @TempDir Path scratch;

  @AfterEach
  void stop() throws InterruptedException {
    for (Process victim : victims) {
      victim.destroyForcibly().waitFor();
    }
    site.close();
  }

  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void fiftyKillsLeaveNoBrokenStoreAndNoHeldLock() throws Exception {
    Random random = new Random(1);
    startVictim();
    for (int kill = 0; kill < KILLS; kill++) {
      Process victim = victims.get(kill);
      if (kill + 1 < KILLS) {
        startVictim();
      }
      requests.drainPermits();
      victim.getOutputStream().close();
      assertThat(requests.tryAcquire(1 + random.nextInt(6), 2, TimeUnit.MINUTES)).isTrue();
      LockSupport.parkNanos(random.nextInt(20_000_000));

      assertThat(victim.destroyForcibly().waitFor()).isEqualTo(KILLED_BY_SIGKILL);

      try (Store store = Store.inFolder(home);
          TokenManager tokens = TokenManager.builder().store(store).build()) {
        Account account = new Rotating(site.url(), CHECKERS_LIFE).account();
        tokens.login(account);
        assertThat(unspent).contains(tokens.freshLogin(account).bearer().orElseThrow().reveal());
      }
    }
  }

  /** The next victim starts up while this one runs. */
  private void startVictim() throws IOException {
    ProcessBuilder victim = ChildJvm.of(Victim.class, site.url(), home.toString());
    // A killed JVM leaves its copy of SQLite's native library behind.
    victim.command().add(1, "-Djava.io.tmpdir=" + scratch);
    victims.add(victim.start());
  }

  private void rotate(HttpExchange exchange) throws IOException {
    String spent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    requests.release();
    String next = UUID.randomUUID().toString();
    unspent.add(next);
    int status = spent.isEmpty() || unspent.remove(spent) ? 200 : 401;
    TestSite.reply(exchange, status, "application/json", '"' + next + '"');
  }

  /** Its tokens work once. With the shortest life, every call is a refresh. */
  private record Rotating(String url, Duration life) implements FrontendAdapter {
    Account account() {
      return env("local").defaultUser();
    }

    @Override
    public String name() {
      return "rotating";
    }

    @Override
    public List<EnvSpec> envs() {
      return List.of(EnvSpec.builder("local", url).build());
    }

    @Override
    public Step login(Attempt attempt) {
      return Request.post(url + "/token").then(this::outcome);
    }

    @Override
    public Optional<Step> refresh(Attempt attempt, Login login) {
      return login
          .bearer()
          .map(token -> Request.post(url + "/token").body("text/plain", token.reveal()))
          .map(request -> request.then(this::outcome));
    }

    private Step outcome(Response response) {
      return response.status() == 200
          ? Step.done().bearer(response.secret("").orElseThrow()).expiresIn(life)
          : Step.badCredentials();
    }
  }

  /** When its stdin closes, logs in and refreshes without a pause. */
  static final class Victim {
    public static void main(String[] arguments) throws IOException {
      Account account = new Rotating(arguments[0], Duration.ofMillis(1)).account();
      Store store = Store.inFolder(Path.of(arguments[1]));
      TokenManager tokens = TokenManager.builder().store(store).build();
      System.in.readAllBytes();
      while (true) {
        tokens.login(account);
        tokens.freshLogin(account);
      }
    }
  }
}
