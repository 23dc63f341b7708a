package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.event.UsherEvent.RefreshEvent;
import dev.usher.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RefreshTest extends ShopFixture {
  private Login first;

  @BeforeEach
  void logIn() {
    first = tokens.login(alice);
  }

  @Test
  void aStaleTokenIsServedWhileOneRefreshRuns() {
    clock.advance(Shop.UNTIL_STALE);
    shop.pause();
    for (int i = 0; i < 20; i++) {
      assertThat(tokens.login(alice).bearer()).isEqualTo(first.bearer());
    }

    shop.resume();
    eventually().until(() -> !tokens.login(alice).bearer().equals(first.bearer()));

    assertThat(shop.count("/refresh")).isOne();
    assertThat(worker().login(alice).bearer()).isEqualTo(tokens.login(alice).bearer());
    assertThat(events).last().isInstanceOf(RefreshEvent.class);
  }

  @Test
  void workersThatTakeTurnsNeverReuseARefreshToken() {
    TokenManager other = worker();
    other.login(alice);

    for (int i = 0; i < 6; i++) {
      clock.advance(Shop.LIFE);
      assertThat((i % 2 == 0 ? tokens : other).login(alice).cached()).isFalse();
    }

    assertThat(shop.count("/refresh")).isEqualTo(6);
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void closeWaitsForARotationToBeStored() throws Exception {
    clock.advance(Shop.UNTIL_STALE);
    shop.pause();
    tokens.login(alice);
    Future<Boolean> closing =
        inBackground(
            () -> {
              tokens.close();
              return true;
            });
    awaitQueue(1, "awaitTermination");

    shop.resume();
    closing.get();

    assertThat(worker().login(alice).bearer()).isNotEqualTo(first.bearer());
    assertThat(shop.count("/refresh")).isOne();
  }

  @Test
  void aRefusedRefreshFallsBackToOneLogin() {
    shop.restart();
    clock.advance(Shop.LIFE);

    assertThat(tokens.login(alice).bearer()).isNotEqualTo(first.bearer());
    assertThat(shop.count("/login")).isEqualTo(2);
    assertThat(((RefreshEvent) events.get(1)).failure()).contains(ErrorCode.BAD_CREDENTIALS);
  }

  @Test
  void aRefusedRefreshTokenIsNotSentAgain() {
    Account stale = env.user(ShopAdapter.user("alice", "Stale-Horse-8"));
    shop.restart();
    clock.advance(Shop.LIFE);

    failsWith(ErrorCode.BAD_CREDENTIALS, () -> tokens.login(stale));
    failsWith(ErrorCode.BAD_CREDENTIALS, () -> worker().login(stale));

    assertThat(shop.count("/refresh")).isOne();
  }

  @Test
  void anOutageKeepsTheLoginAndItsRefreshToken() {
    shop.outage = 503;
    assertThat(worker().login(alice).bearer()).as("unverifiable").isEqualTo(first.bearer());
    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> tokens.login(alice).cached() && events.size() >= 2);
    assertThat(tokens.login(alice).bearer()).as("stale").isEqualTo(first.bearer());
    clock.advance(Shop.LIFE);
    failsWith(ErrorCode.UNREACHABLE, () -> tokens.login(alice));

    shop.outage = 0;
    // The renewal's outage may be recorded after the clock's jump, and two in a row start a pause.
    clock.advance(Duration.ofSeconds(30));

    assertThat(tokens.login(alice).bearer()).isNotEqualTo(first.bearer());
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void anAppWithNoRefreshLogsInAgainAheadOfTime() {
    FrontendAdapter plain =
        new ShopAdapter(shop.site.url()) {
          @Override
          public Optional<Step> refresh(Attempt attempt, Login login) {
            return Optional.empty();
          }
        };
    Account account = plain.env("local").user("alice");
    clock.advance(Shop.UNTIL_STALE);

    eventually().until(() -> !tokens.login(account).bearer().equals(first.bearer()));

    assertThat(shop.count("/login")).isEqualTo(2);
    assertThat(events).noneMatch(RefreshEvent.class::isInstance);
  }

  @Test
  void aStoredLoginThatFailsVerifyIsRefreshedOrElseReplaced() {
    shop.revokeAccessTokens();
    assertThat(worker().login(alice).cached()).isFalse();
    assertThat(shop.count("/login")).isOne();

    shop.restart();
    assertThat(worker().login(alice).cached()).isFalse();
    assertThat(shop.count("/login")).isEqualTo(2);
  }

  @Test
  void withTheDatabaseDownALoginWorksUntilItExpires() {
    Store store = stores.builder().clock(clock).open();
    TokenManager cutOff = worker(settings -> settings.store(store));
    cutOff.login(alice);
    store.close();

    clock.advance(Shop.UNTIL_STALE);
    assertThat(cutOff.login(alice).bearer()).isEqualTo(first.bearer());
    clock.advance(Shop.LIFE);
    failsWith(ErrorCode.STORE_UNAVAILABLE, () -> cutOff.login(alice));
    assertThat(shop.count("/refresh")).as("nothing rotates without the lock").isZero();
  }

  @Test
  void aRotatedTokenThatCannotBeStoredIsNeitherUsedNorLost() throws Exception {
    clock.advance(Shop.LIFE);
    shop.pause();
    Future<Login> during = inBackground(() -> tokens.login(alice));
    awaitQueue(1, "exchange");
    execute("ALTER TABLE usher_logins RENAME TO away");
    shop.resume();
    assertThatThrownBy(during::get).hasMessageContaining("store_un");

    execute("ALTER TABLE away RENAME TO usher_logins");

    assertThat(tokens.login(alice).bearer()).isNotEqualTo(first.bearer());
    assertThat(shop.count("/refresh")).isOne();
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void aDamagedRowIsAnErrorThatLogoutClears() throws Exception {
    execute("UPDATE usher_logins SET sealed = x'00'");
    TokenManager other = worker();

    failsWith(ErrorCode.STORE_UNREADABLE, () -> other.login(alice));
    assertThat(other.logout(alice)).isTrue();
    assertThat(other.login(alice).cached()).isFalse();
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = stores.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
