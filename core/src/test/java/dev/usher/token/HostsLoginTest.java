package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.testing.TestSite;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.grant.Client;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** What a host can do to a login: put one in, report one as refused, and hear of a renewal. */
class HostsLoginTest extends ShopFixture {
  @Test
  void anAdoptedLoginIsWhatEveryWorkersSessionsGet() {
    BrowserState state =
        BrowserState.builder().localStorage(Origin.of(env.app()), "t", Secret.of("mine")).build();

    tokens.adopt(alice, state);

    HeldLogin held = own(Logins.of(worker()).hold(alice, Client.DEFAULT, List.of()));
    assertThat(held.login().state()).isEqualTo(state);
    assertThat(shop.count("/login")).isZero();
  }

  @Test
  void anEmptyStateIsNoLoginAndReplacesNone() {
    Login first = tokens.login(alice);

    failsWith(ErrorCode.NOT_LOGGED_IN, () -> tokens.adopt(alice, BrowserState.empty()));

    assertThat(tokens.login(alice).bearer()).isEqualTo(first.bearer());
  }

  @Test
  void aRefusedLoginIsRefreshedOnceForAllWhoReportIt() {
    Login first = tokens.login(alice);
    shop.revokeAccessTokens();

    Login second = tokens.reportRefused(first);

    assertThat(second.bearer()).isNotEqualTo(first.bearer());
    assertThat(tokens.reportRefused(first).bearer()).isEqualTo(second.bearer());
    assertThat(shop.count("/refresh")).isOne();
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void aReportThatVerifyContradictsChangesNothing() {
    Login first = tokens.login(alice);

    assertThat(tokens.reportRefused(first).bearer()).isEqualTo(first.bearer());
  }

  @Test
  void aListenerHearsOfRenewalsThatNobodyAskedForUntilItIsClosed() {
    List<Login> heard = new CopyOnWriteArrayList<>();
    List<Login> witnessed = new CopyOnWriteArrayList<>();
    Login first = tokens.login(alice);
    Registration registration = tokens.onRenewed(alice, heard::add);
    own(tokens.onRenewed(alice, witnessed::add));

    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> heard.size() == 1 && witnessed.size() == 1);
    registration.close();
    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> witnessed.size() == 2);

    assertThat(heard).singleElement().extracting(Login::bearer).isNotEqualTo(first.bearer());
  }

  @Test
  void aTokenFromADayAheadIsNotServedUntilTomorrow() {
    shop.life = Duration.ofSeconds(4);
    tokens.login(alice);
    clock.advance(Duration.ofDays(1));
    Login early = tokens.login(alice);

    clock.advance(Duration.ofDays(-1).plusSeconds(5));

    assertThat(worker().login(alice).bearer()).isNotEqualTo(early.bearer());
    assertThat(tokens.login(alice).bearer()).isNotEqualTo(early.bearer());
  }

  @Test
  void anEmptyTokenIsNoLogin() {
    shop.site.on(
        "/empty",
        exchange -> TestSite.reply(exchange, 200, "application/json", "{\"token\":\"\"}"));
    Account account =
        loggingInBy(
            attempt ->
                Request.post(shop.site.url("/empty"))
                    .then(answer -> Step.done().bearer(answer.secret("/token").orElseThrow())));

    assertThat(failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.login(account)))
        .hasMessageContaining("empty");
  }

  @Test
  void aPasswordIsForgottenWithItsAccount() {
    HeldLogin held = Logins.of(tokens).hold(alice, Client.DEFAULT, List.of());
    assertThat(held.redactor().text(Shop.PASSWORD)).isNotEqualTo(Shop.PASSWORD);
    held.close();
    held = null;

    tokens.logout(alice);

    BrowserState state =
        BrowserState.builder().localStorage(Origin.of(env.app()), "t", Secret.of("mine")).build();
    eventually()
        .until(
            () -> {
              tokens.logout(alice);
              System.gc();
              tokens.adopt(alice, state);
              try (HeldLogin next = Logins.of(tokens).hold(alice, Client.DEFAULT, List.of())) {
                return next.redactor().text(Shop.PASSWORD).equals(Shop.PASSWORD);
              }
            });
  }
}
