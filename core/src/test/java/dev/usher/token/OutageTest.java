package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.testing.TestSite;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.grant.Client;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that is down or busy is left alone for a while, and has refused nothing. */
class OutageTest extends ShopFixture {
  @Test
  void oneFailedBackgroundLoginDoesNotEndRenewal() {
    FrontendAdapter noRefresh =
        new ShopAdapter(shop.site.url()) {
          @Override
          public Optional<Step> refresh(Attempt attempt, Login login) {
            return Optional.empty();
          }
        };
    HeldLogin held = hold(noRefresh.env("local").user("alice"));
    Login first = held.login();
    shop.outage = 503;
    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> events.size() >= 2);

    shop.outage = 0;

    eventuallyRenewed(held, first);
  }

  @Test
  void serverErrorsOnRefreshKeepTheRefreshToken() {
    HeldLogin held = hold(alice);
    Login first = held.login();
    shop.outage = 500;
    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> shop.count("/refresh") >= 2);

    shop.outage = 0;

    eventuallyRenewed(held, first);
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void aRefreshTokenThatOnlyEverGetsServerErrorsIsReplacedInTheEnd() {
    FrontendAdapter broken =
        new ShopAdapter(shop.site.url()) {
          @Override
          public Optional<Step> refresh(Attempt attempt, Login login) {
            return Optional.of(Request.post(shop.site.url("/broken")).then(r -> Step.unexpected()));
          }
        };
    shop.site.on("/broken", exchange -> TestSite.reply(exchange, 500, "text/plain", ""));
    Account account = broken.env("local").user("alice");
    tokens.login(account);
    clock.advance(Shop.LIFE);

    for (int i = 0; i < 6; i++) {
      failsWith(ErrorCode.UNREACHABLE, () -> tokens.login(account));
      clock.advance(Duration.ofSeconds(30));
    }

    assertThat(tokens.login(account).cached()).isFalse();
    assertThat(shop.count("/login")).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void retryAfterIsObeyedByEveryWorker(boolean asDate) throws Exception {
    shop.outage = 429;
    shop.retryAfter =
        asDate
            ? DateTimeFormatter.RFC_1123_DATE_TIME.format(
                clock.instant().plusSeconds(60).atOffset(ZoneOffset.UTC))
            : "60";

    crowdFails(List.of(tokens, worker()), 10);
    shop.outage = 0;
    clock.advance(Duration.ofSeconds(49));

    assertThat(failsWith(ErrorCode.UNREACHABLE, () -> worker().login(alice)))
        .hasMessageContaining("2030-01-01T00:01:00Z");
    assertThat(shop.count("/login")).isOne();
    clock.advance(Duration.ofSeconds(1));
    assertThat(tokens.login(alice).cached()).isFalse();
  }

  @Test
  void withNoRetryAfterThePauseGrows() throws Exception {
    shop.outage = 503;

    crowdFails(List.of(tokens, worker()), 10);

    // Two at once, and then after at most 1, 2 and 4 seconds.
    assertThat(shop.count("/login")).isEqualTo(5);
  }

  @Test
  void aForcedLoginIgnoresThePauseAndEndsIt() {
    shop.outage = 429;
    shop.retryAfter = "60";
    assertThatThrownBy(() -> tokens.login(alice)).isInstanceOf(UsherException.class);
    shop.outage = 0;

    tokens.freshLogin(alice);
    tokens.logout(alice);

    assertThat(tokens.login(alice).cached()).isFalse();
  }

  /** Fifty callers try at once, each second. */
  private void crowdFails(List<TokenManager> workers, int seconds) throws Exception {
    for (int second = 0; second < seconds; second++) {
      List<Future<Throwable>> calls = new ArrayList<>();
      for (int i = 0; i < 50; i++) {
        TokenManager worker = workers.get(i % workers.size());
        calls.add(inBackground(() -> catchThrowable(() -> worker.login(alice))));
      }
      for (Future<Throwable> call : calls) {
        assertThat(call.get()).isInstanceOf(UsherException.class);
      }
      clock.advance(Duration.ofSeconds(1));
    }
  }

  /** The clock moves too, since a pause goes by it. */
  private void eventuallyRenewed(HeldLogin held, Login first) {
    eventually()
        .until(
            () -> {
              clock.advance(Duration.ofMillis(20));
              return !held.login().bearer().equals(first.bearer());
            });
  }

  private HeldLogin hold(Account account) {
    return own(Logins.of(tokens).hold(account, Client.DEFAULT, List.of()));
  }
}
