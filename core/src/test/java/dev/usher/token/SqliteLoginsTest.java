package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.testing.MovableClock;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** The contract, and what only a store with a movable clock can show. */
class SqliteLoginsTest extends SharedStoreContract {
  private final Account carol = env.user("carol");

  @Test
  void aSecondLoginWithinAStepWaitsForTheNext() throws Exception {
    tokens.login(carol);
    TokenManager other = worker();

    Future<Login> second = inBackground(() -> other.freshLogin(carol));
    awaitQueue(1, "unusedCode");
    assertThat(shop.codes).hasSize(1);
    clock.advance(Duration.ofSeconds(30));

    assertThat(second.get().cached()).isFalse();
    assertThat(shop.codes).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void aCodeAboutToLapseIsNotSent() throws Exception {
    clock.advance(Duration.ofSeconds(25));

    Future<Login> login = inBackground(() -> tokens.freshLogin(carol));
    awaitQueue(1, "unusedCode");
    assertThat(shop.codes).isEmpty();
    clock.advance(Duration.ofSeconds(5));

    assertThat(login.get().cached()).isFalse();
  }

  @Test
  void codesAndCoolDownsFollowTheStoresClockNotTheWorkers() {
    Account erin = env.user("erin");
    failsWith(ErrorCode.LOCKED, () -> tokens.login(erin));
    MovableClock wrong = new MovableClock(clock.instant().plus(Duration.ofHours(1)));
    TokenManager ahead = worker(settings -> settings.clock(wrong));

    failsWith(ErrorCode.LOCKED, () -> ahead.login(erin));
    assertThat(shop.count("/login")).isOne();
    assertThat(ahead.login(carol).cached()).isFalse();
  }

  @Test
  void aCoolDownEndsWithTimeOrByForce() {
    Account erin = env.user("erin");
    failsWith(ErrorCode.LOCKED, () -> tokens.login(erin));
    failsWith(ErrorCode.LOCKED, () -> tokens.freshLogin(erin));
    assertThat(shop.count("/login")).isEqualTo(2);

    clock.advance(Duration.ofMinutes(10));
    failsWith(ErrorCode.LOCKED, () -> tokens.login(erin));
    assertThat(shop.count("/login")).isEqualTo(3);
  }

  @Test
  void aForcedLoginThatWorksLiftsTheCoolDown() {
    shop.outage = 423;
    failsWith(ErrorCode.LOCKED, () -> tokens.login(alice));
    shop.outage = 0;

    tokens.freshLogin(alice);
    tokens.logout(alice);

    assertThat(worker().login(alice).cached()).isFalse();
  }

  @Test
  void aCallerWhoGivesUpDoesNotFailTheOthers() throws Exception {
    shop.pause();
    Future<Login> first = inBackground(() -> tokens.login(alice));
    awaitQueue(1, "exchange");
    Future<Login> second = inBackground(() -> tokens.login(alice));

    first.cancel(true);
    shop.resume();

    assertThat(second.get().bearer()).isPresent();
    assertThat(shop.count("/login")).isOne();
  }
}
