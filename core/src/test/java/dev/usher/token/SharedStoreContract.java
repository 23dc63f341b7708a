package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.token.internal.Logins;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What several workers must agree on, on either database. */
abstract class SharedStoreContract extends ShopFixture {
  @Test
  void manyCallersCauseOneLogin() throws Exception {
    List<Login> logins = new ArrayList<>();
    for (Future<Login> caller : crowd(worker -> worker.login(alice))) {
      logins.add(caller.get());
    }

    assertThat(shop.count("/login")).isOne();
    assertThat(logins).extracting(Login::bearer).containsOnly(logins.get(0).bearer());
    assertThat(logins).filteredOn(login -> !login.cached()).hasSize(1);
  }

  @Test
  void manyCallersCauseOneRefresh() throws Exception {
    Login first = tokens.login(alice);
    clock.advance(Shop.LIFE);

    for (Future<Login> caller : crowd(worker -> worker.login(alice))) {
      assertThat(caller.get().bearer()).isNotEqualTo(first.bearer());
    }
    assertThat(shop.count("/refresh")).isOne();
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void waitersShareAFailureButLaterCallersTryAgain() {
    shop.outage = 500;
    for (Future<Login> caller : crowd(worker -> worker.login(alice))) {
      assertThatThrownBy(caller::get).hasMessageContaining("unexpected_response");
    }
    assertThat(shop.count("/login")).isOne();

    shop.outage = 0;
    assertThat(tokens.login(alice).cached()).isFalse();
  }

  @Test
  void aStalePasswordIsSentOnceByAllWorkersAndBarsNoOther() {
    Account stale = env.user(ShopAdapter.user("alice", "Stale-Horse-8"));
    for (Future<Login> caller : crowd(worker -> worker.login(stale))) {
      assertThatThrownBy(caller::get).hasMessageContaining("bad_credentials");
    }
    assertThat(shop.count("/login")).isOne();

    tokens.login(alice);
    tokens.logout(alice);
    assertThat(failsWith(ErrorCode.BAD_CREDENTIALS, () -> worker().login(stale)))
        .hasMessageContaining("--fresh");
    assertThat(shop.count("/login")).isEqualTo(2);
  }

  @Test
  void workersNeverGetTheSameCode() throws Exception {
    Secret seed = Secret.of("otpauth://totp/x?period=10&secret=" + Shop.SEED);
    Secret first = Logins.of(tokens).totp("carol", seed);
    Logins other = Logins.of(worker());

    Future<Secret> second = inBackground(() -> other.totp("carol", seed));
    eventually().until(() -> second.isDone() || tick());

    assertThat(second.get()).isNotEqualTo(first);
  }

  /** Moves SQLite's clock. PostgreSQL's moves by itself. */
  private boolean tick() {
    clock.advance(Duration.ofSeconds(1));
    return false;
  }

  /** Three workers of four threads, all waiting before the shop gives its first answer. */
  private List<Future<Login>> crowd(Function<TokenManager, Login> call) {
    shop.pause();
    List<Future<Login>> callers = new ArrayList<>();
    for (TokenManager worker : List.of(worker(), worker(), worker())) {
      for (int i = 0; i < 4; i++) {
        callers.add(inBackground(() -> call.apply(worker)));
      }
    }
    awaitQueue(1, "exchange");
    awaitQueue(2, "tryLock");
    shop.resume();
    return callers;
  }
}
