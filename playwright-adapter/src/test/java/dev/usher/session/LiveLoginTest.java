package dev.usher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.usher.session.RotatingApp.Place;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A live page and the cached login stay in step, wherever the page keeps its token. */
@Timeout(90)
class LiveLoginTest extends LoggedInTestBase {
  private static void eventually(Callable<Boolean> condition) {
    await().pollInSameThread().atMost(Duration.ofMinutes(1)).until(condition);
  }

  /** Moves on until the login is stale, and returns the token that replaces it. */
  private String renew() {
    String old = cachedToken();
    CLOCK.advance(app.lifetime.minusSeconds(1));
    eventually(() -> !cachedToken().equals(old));
    return cachedToken();
  }

  private String cachedToken() {
    return tokens.login(alice).bearer().orElseThrow().reveal();
  }

  @ParameterizedTest
  @EnumSource
  void livePageGetsTheRenewedTokenWithoutAReload(Place place) {
    app.place = place;
    Session session = sessions.open(alice);
    session.page().evaluate("window.sameDocument = true");

    for (int round = 0; round < 2; round++) {
      String renewed = renew();
      eventually(() -> renewed.equals(tokenIn(session)));
    }

    assertThat(session.page().evaluate("sameDocument")).isEqualTo(true);
    assertThat(app.logins).hasValue(1);
  }

  @Test
  void aTokenRotatedAmidAFloodOfLargeWritesReachesTheNextSession() {
    Session flooding = sessions.open(alice);
    flooding
        .page()
        .evaluate("for (let n = 0; n < 20; n++) localStorage.big = n + 'x'.repeat(2e6); rotate()");

    assertThat(tokenIn(sessions.open(alice))).isEqualTo(tokenIn(flooding));
    assertThat(app.logins).hasValue(1);
  }

  @Test
  void sessionAloneKeepsATwoSecondTokenFresh() {
    app.lifetime = Duration.ofSeconds(2);
    Session session = sessions.open(alice);
    String first = tokenIn(session);

    CLOCK.advance(Duration.ofMillis(1900));

    eventually(() -> !first.equals(tokenIn(session)));
    assertThat(app.logins).hasValue(1);
  }

  @Test
  void renewalWaitsForATabThatIsElsewhere() {
    Session session = sessions.open(alice);
    session.page().navigate("about:blank");
    renew();
    String newest = renew();
    eventually(() -> session.capture().state().equals(tokens.login(alice).state()));

    session.page().navigate(app.site.url());

    assertThat(tokenIn(session)).isEqualTo(newest);
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "HEADER")
  void renewalDoesNotLogAPageBackIn(Place place) {
    app.place = place;
    Session out = sessions.open(alice);
    Session witness = sessions.open(alice);
    out.page().evaluate("vault.set(null)");

    // By the second renewal, the first has long been offered to both.
    for (int round = 0; round < 2; round++) {
      String renewed = renew();
      eventually(() -> renewed.equals(tokenIn(witness)));
    }

    assertThat(userAfterReload(out)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "HEADER")
  void tokenThatThePageRotatedIsNeverInjectedAgain(Place place) {
    app.place = place;
    Session first = sessions.open(alice);

    first.page().evaluate("rotate()");
    String rotated = tokenIn(first);

    assertThat(tokenIn(sessions.open(alice))).isEqualTo(rotated);
    assertThat(userAfterReload(first)).isEqualTo("alice");
    assertThat(app.logins).hasValue(1);
  }

  @Test
  void rotationIsSavedEvenIfThePageLeavesAndTheSessionCloses() {
    String rotated;
    try (Session first = sessions.open(alice)) {
      first.page().evaluate("rotate()");
      rotated = tokenIn(first);
      first.page().navigate("about:blank");
    }

    assertThat(tokenIn(sessions.open(alice))).isEqualTo(rotated);
    assertThat(app.logins).hasValue(1);
  }

  /** Repeated, since the browser's report of the write races with the next open. */
  @RepeatedTest(8)
  void whatOnePageMakesOfTheLoginDoesNotReachAnother() {
    Session first = sessions.open(alice);
    Session second = sessions.open(alice);
    String given = tokenIn(second);

    first.page().evaluate("rotate()");

    assertThat(tokenIn(sessions.open(alice))).isNotEqualTo(given);
    assertThat(tokenIn(second)).isEqualTo(given);
  }

  @Test
  void loginAsSomeoneElseInThePageIsNotCachedForTheAccount() {
    String bobs = tokens.login(app.user("bob")).bearer().orElseThrow().reveal();
    try (Session session = sessions.open(alice)) {
      session.page().evaluate("document.body.innerHTML = '<input type=password>'");
      session.page().fill("input", "bob's password");
      session.page().evaluate("token => vault.set(token)", bobs);
    }

    assertThat(sessions.open(alice).page().innerText("h1")).isEqualTo("alice");
  }

  @Test
  void recreatedSessionStillGetsRenewals() {
    Session session = sessions.open(alice);
    session.recreate(options -> options.viewport(640, 480));

    String renewed = renew();

    eventually(() -> renewed.equals(tokenIn(session)));
  }

  @Test
  void pageThatOnlyAddsToAnItemKeepsItsFieldsAndLeavesTheLoginAlone() {
    app.place = Place.JSON;
    String first = cachedToken();
    sessions.open(alice).close();
    assertThat(cachedToken()).isEqualTo(first);

    Session session = sessions.open(alice);
    String renewed = renew();
    eventually(() -> renewed.equals(tokenIn(session)));

    assertThat(session.page().evaluate("localStorage.app"))
        .isEqualTo("{\"auth\":{\"token\":\"" + renewed + "\",\"seen\":true},\"cart\":[7]}");
    assertThat(app.logins).hasValue(1);
  }
}
