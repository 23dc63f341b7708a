package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.PageChange;
import dev.usher.token.internal.grant.Client;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class HeldLoginTest extends ShopFixture {
  private static final Client BROWSER = new Client(null, "Browser/1", null, null);

  private final Origin app = Origin.of(env.app());
  private final List<Login> heard = new CopyOnWriteArrayList<>();

  @Test
  void aRunThatOutlastsATwoSecondTokenIsKeptLoggedInUnasked() {
    shop.life = Duration.ofSeconds(2);
    HeldLogin held = hold(worker(settings -> settings.clock(Clock.systemUTC())), alice);
    held.onRenewed(heard::add);

    eventually().until(() -> heard.size() >= 2);

    assertThat(heard).extracting(Login::bearer).doesNotHaveDuplicates();
    assertThat(shop.count("/login")).isOne();
    assertThat(shop.userAgents).containsOnly("Browser/1");
  }

  @Test
  void aSessionHearsOfAnotherWorkersRefreshBeforeItsTokenExpires() {
    HeldLogin held = hold(tokens, alice);
    HeldLogin elsewhere = hold(worker(), alice);
    Login first = held.login();

    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> !held.login().bearer().equals(first.bearer()));
    held.onRenewed(heard::add);

    eventually().until(() -> !heard.isEmpty());
    eventually().until(() -> elsewhere.login().bearer().equals(heard.get(0).bearer()));
    assertThat(shop.count("/refresh")).isOne();
  }

  @Test
  void aLoggedOutPageDropsTheLoginOnlyIfTheServerAgrees() {
    HeldLogin held = hold(tokens, alice);
    assertThat(held.loggedOut(held.login())).isTrue();
    assertThat(tokens.login(alice).cached()).isTrue();

    shop.revokeAccessTokens();

    assertThat(held.loggedOut(held.login())).isFalse();
    assertThat(tokens.login(alice).cached()).isFalse();
    assertThat(shop.count("/login")).isEqualTo(2);
  }

  @Test
  void oneSessionsLogoutDoesNotEndTheUpkeepOfAnother() {
    HeldLogin leaving = hold(tokens, alice);
    HeldLogin staying = hold(tokens, alice);
    Login first = staying.login();
    shop.revokeAccessTokens();
    leaving.loggedOut(first);

    clock.advance(Shop.UNTIL_STALE);

    eventually().until(() -> !staying.login().bearer().equals(first.bearer()));
    assertThat(shop.count("/login")).isEqualTo(2);
  }

  @Test
  void lateReportsOfOneLoginCannotHarmTheNext() {
    List<HeldLogin> holds =
        List.of(hold(tokens, alice), hold(tokens, alice), hold(worker(), alice));
    Login dead = holds.get(0).login();
    shop.restart();

    List<Login> next = holds.stream().map(held -> held.replace(dead)).toList();
    holds.get(0).loggedOut(dead);

    assertThat(next).extracting(Login::bearer).containsOnly(worker().login(alice).bearer());
    assertThat(shop.count("/login")).isEqualTo(2);
  }

  @Test
  void aTokenThatThePageRotatedIsNeverInjectedOrSentAgain() {
    HeldLogin held = hold(tokens, alice);

    Login second = pageReplaced(held, held.login(), withRefreshToken("R2"));
    pageReplaced(held, second, withRefreshToken("R3"));

    for (TokenManager worker : List.of(tokens, worker())) {
      BrowserState state = hold(worker, alice).login().state();
      assertThat(state.localStorage(app)).containsEntry("refresh", Secret.of("R3"));
      assertThat(state.cookies()).hasSize(1);
    }
    assertThat(tokens.login(alice).bearer()).as("an API caller's own login").isPresent();
    assertThat(shop.count("/refresh")).isZero();
  }

  @Test
  void aTokenThatOnePageRotatedIsNotPushedIntoAnother() {
    TokenManager other = worker();
    HeldLogin bystander = hold(other, alice);
    Login given = bystander.login();
    pageReplaced(hold(tokens, alice), given, withRefreshToken("R2"));

    BrowserState next = hold(other, alice).replace(given).state();

    assertThat(next.localStorage(app)).containsEntry("refresh", Secret.of("R2"));
    assertThat(bystander.login()).isSameAs(given);
  }

  @Test
  void aRotatedTokenThatWasInjectedAsACookieIsNotInjectedAgain() {
    FrontendAdapter adapter =
        new ShopAdapter(shop.site.url()) {
          @Override
          public BrowserState inject(Login login) {
            return withCookie(login.saved("refresh").orElseThrow());
          }
        };
    Account account = adapter.env("local").user("alice");
    HeldLogin held = hold(tokens, account);

    pageReplaced(held, held.login(), withCookie(Secret.of("R2")));

    assertThat(hold(worker(), account).login().state()).isEqualTo(withCookie(Secret.of("R2")));
  }

  @Test
  void aReissuedCookieIsSavedAndTheLoginCanStillBeRefreshed() {
    HeldLogin held = hold(tokens, alice);
    Cookie reissued = Cookie.builder("sid", Secret.of("next"), app.host()).build();

    pageReplaced(held, held.login(), BrowserState.builder().cookie(reissued).build());
    held.close();

    assertThat(worker().login(alice).state().cookies()).containsExactly(reissued);
    clock.advance(Shop.LIFE);
    tokens.login(alice);
    assertThat(shop.count("/login")).isOne();
  }

  @Test
  void aCookieReissuedToOnePageDoesNotHideAnothersRotationOrLogout() {
    Cookie reissued = Cookie.builder("sid", Secret.of("next"), app.host()).build();
    BrowserState cookieOnly = BrowserState.builder().cookie(reissued).build();
    List<HeldLogin> bobs = List.of(hold(tokens, env.user("bob")), hold(worker(), env.user("bob")));
    List<HeldLogin> alices = List.of(hold(tokens, alice), hold(worker(), alice));
    pageReplaced(bobs.get(0), bobs.get(0).login(), cookieOnly);
    pageReplaced(alices.get(0), alices.get(0).login(), cookieOnly);

    pageReplaced(alices.get(1), alices.get(1).login(), withRefreshToken("R2"));
    shop.revokeAccessTokens();
    bobs.get(1).loggedOut(bobs.get(1).login());

    BrowserState state = hold(worker(), alice).login().state();
    assertThat(state.localStorage(app)).containsEntry("refresh", Secret.of("R2"));
    assertThat(state.cookies()).containsExactly(reissued);
    assertThat(tokens.logout(env.user("bob"))).as("bob's login is still stored").isFalse();
  }

  @Test
  void anEmptyCaptureDoesNotOverwriteGoodState() {
    HeldLogin held = hold(tokens, alice);
    BrowserState good = held.login().state();

    pageReplaced(held, held.login(), BrowserState.empty());

    assertThat(worker().login(alice).state()).isEqualTo(good);
  }

  @Test
  void perSessionLoginsAreOwnedRefreshedAndDroppedApart() {
    FrontendAdapter apart =
        new ShopAdapter(shop.site.url()) {
          @Override
          public Sharing sharing() {
            return Sharing.PER_SESSION;
          }
        };
    Account account = apart.env("local").user("alice");
    Login api = tokens.login(account);
    HeldLogin one = hold(tokens, account);
    HeldLogin two = hold(tokens, account);
    Login second = two.login();

    one.replace(one.login());
    assertThat(List.of(api, one.login(), two.login()))
        .extracting(Login::bearer)
        .doesNotHaveDuplicates()
        .contains(second.bearer());

    one.close();
    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> !two.login().bearer().equals(second.bearer()));
    assertThat(shop.count("/login")).isEqualTo(4);
    assertThat(shop.count("/refresh")).isOne();
  }

  @Test
  void theRedactorKnowsAllThatTheLoginUsed() {
    HeldLogin held = hold(tokens, env.user("carol"));
    Login login = held.login();
    String refresh = login.saved("refresh").orElseThrow().reveal();
    String cookie = login.cookies().get(0).value().reveal();

    assertThat(List.of(Shop.PASSWORD, Shop.SEED, shop.codes.get(0), bearer(login), refresh, cookie))
        .extracting(secret -> held.redactor().known("saw " + secret))
        .containsOnly("saw [redacted]");
  }

  @Test
  void checkShowsEachStepOfEachFlowRedacted() {
    List<String> lines = new ArrayList<>();
    List<String> bodies = new ArrayList<>();
    FlowObserver observer =
        new FlowObserver() {
          @Override
          public void began(String flow) {
            lines.add(flow);
          }

          @Override
          public void received(int status, String location, String contentType, String body) {
            lines.add(String.valueOf(status));
            bodies.add(body);
          }

          @Override
          public void noted(String text) {
            lines.add(text);
          }
        };

    Login login = Logins.of(tokens).check(env.user("carol"), observer, false);

    assertThat(String.join(", ", lines))
        .isEqualTo("login, 200, a code is wanted, 200, verify, 200, refresh, 200, verify, 200");
    assertThat(bodies.toString())
        .contains("mfa")
        .doesNotContain(bearer(login), login.saved("refresh").orElseThrow().reveal());
  }

  private static Login pageReplaced(HeldLogin held, Login given, BrowserState values) {
    return held.pageChanged(given, new PageChange(values, List.of(), false)).orElseThrow();
  }

  private HeldLogin hold(TokenManager worker, Account account) {
    return own(Logins.of(worker).hold(account, BROWSER, List.of()));
  }

  private BrowserState withCookie(Secret token) {
    return BrowserState.builder().cookie(Cookie.builder("rt", token, app.host()).build()).build();
  }

  private BrowserState withRefreshToken(String token) {
    return BrowserState.builder().localStorage(app, "refresh", Secret.of(token)).build();
  }

  @Test
  void aHoldThatLoggedInNeverClaimsToHaveBeenCached() {
    HeldLogin held = hold(tokens, alice);
    Login first = held.login();
    Cookie reissued = Cookie.builder("sid", Secret.of("next"), app.host()).build();

    assertThat(pageReplaced(held, first, BrowserState.builder().cookie(reissued).build()).cached())
        .isFalse();

    clock.advance(Shop.UNTIL_STALE);
    eventually().until(() -> !held.login().bearer().equals(first.bearer()));
    assertThat(held.login().cached()).isFalse();
  }
}
