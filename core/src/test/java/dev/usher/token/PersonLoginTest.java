package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.token.FrontendAdapter.Sharing;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.grant.Client;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PersonLoginTest extends ShopFixture {
  private final Account dave = env.user("dave");
  private final ProxyServer proxy =
      ProxyServer.of(shop.site.url()).withCredentials("me", Secret.of("pw"));
  private final BrowserLogin made =
      new BrowserLogin(
          BrowserState.builder().sessionStorage(Origin.of(env.app()), "t", Secret.of("1")).build(),
          new Client(proxy, "Phone/1", "de-DE", "Europe/Berlin"));
  private final AtomicInteger asked = new AtomicInteger();
  private final CountDownLatch answered = new CountDownLatch(1);

  @Test
  void tenSessionsRaiseOneRequestAndLaterOnesNone() throws Exception {
    List<Future<HeldLogin>> sessions = tenSessionsAsking(() -> made);
    failsWith(ErrorCode.HUMAN_REQUIRED, () -> tokens.login(dave));
    answered.countDown();

    for (Future<HeldLogin> session : sessions) {
      assertThat(own(session.get()).login().state()).isEqualTo(made.state());
    }
    HeldLogin later = own(hold(worker(), dave, null));
    assertThat(later.login().state()).isEqualTo(made.state());
    assertThat(later.personsClient()).contains(made.client());
    assertThat(asked).hasValue(1);
  }

  @Test
  void aRefusalReachesEveryWaiter() {
    List<Future<HeldLogin>> sessions =
        tenSessionsAsking(
            () -> {
              throw new UsherException(ErrorCode.DECLINED, "Not now.");
            });
    answered.countDown();

    sessions.forEach(session -> assertThatThrownBy(session::get).hasMessageContaining("declined"));
    assertThat(asked).hasValue(1);
  }

  @Test
  void ifTheAskerGivesUpAnotherAsks() throws Exception {
    Future<HeldLogin> first = inBackground(() -> hold(tokens, dave, slowly(() -> made)));
    awaitQueue(1, "withPerson");
    Future<HeldLogin> second = inBackground(() -> hold(tokens, dave, reason -> made));
    awaitQueue(2, "ask");

    first.cancel(true);

    assertThat(own(second.get()).login().state()).isEqualTo(made.state());
  }

  @Test
  void ifTheAskersSessionIsClosedAnotherAsks() throws Exception {
    Supplier<BrowserLogin> closed =
        () -> {
          throw new UsherException(ErrorCode.SESSION_CLOSED, "The session was closed.");
        };
    Future<HeldLogin> first = inBackground(() -> hold(tokens, dave, slowly(closed)));
    awaitQueue(1, "withPerson");
    TokenManager other = worker();
    Future<HeldLogin> here = inBackground(() -> hold(tokens, dave, reason -> made));
    Future<HeldLogin> elsewhere = inBackground(() -> hold(other, dave, reason -> made));
    awaitQueue(2, "withPerson");

    answered.countDown();

    assertThatThrownBy(first::get).hasMessageContaining("session_closed");
    assertThat(own(here.get()).login().state()).isEqualTo(made.state());
    assertThat(own(elsewhere.get()).login().state()).isEqualTo(made.state());
  }

  @Test
  void aPersonsLoginLastsAsTheAdapterSaysAndIsSharedEvenPerSession() {
    FrontendAdapter human =
        new ShopAdapter(shop.site.url()) {
          @Override
          public Step login(Attempt attempt) {
            return Step.humanRequired();
          }

          @Override
          public Step.Done adopt(Account account, BrowserState state) {
            return Step.done().expiresIn(Duration.ofHours(1));
          }

          @Override
          public Sharing sharing() {
            return Sharing.PER_SESSION;
          }
        };
    Account account = human.env("local").defaultUser();
    own(hold(tokens, account, reason -> made));

    clock.advance(Duration.ofMinutes(59));
    assertThat(own(hold(worker(), account, null)).login().state()).isEqualTo(made.state());
    clock.advance(Duration.ofMinutes(1));
    failsWith(ErrorCode.HUMAN_REQUIRED, () -> hold(tokens, account, null));
  }

  @Test
  void anEmptyBrowserIsNoLoginAndOverwritesNothing() {
    Logins logins = Logins.of(tokens);
    logins.adopt(dave, Client.DEFAULT, made);

    BrowserLogin empty = new BrowserLogin(BrowserState.empty(), Client.DEFAULT);
    failsWith(ErrorCode.NOT_LOGGED_IN, () -> logins.adopt(dave, Client.DEFAULT, empty));

    assertThat(worker().login(dave).state()).isEqualTo(made.state());
  }

  private List<Future<HeldLogin>> tenSessionsAsking(Supplier<BrowserLogin> answer) {
    List<Future<HeldLogin>> sessions = new ArrayList<>();
    for (TokenManager worker : List.of(tokens, worker())) {
      for (int i = 0; i < 5; i++) {
        sessions.add(inBackground(() -> hold(worker, dave, slowly(answer))));
      }
    }
    awaitQueue(10, "ask");
    awaitQueue(1, "tryLock");
    return sessions;
  }

  private Function<Climb, BrowserLogin> slowly(Supplier<BrowserLogin> answer) {
    return reason -> {
      asked.incrementAndGet();
      try {
        answered.await();
      } catch (InterruptedException e) {
        throw Threads.interrupted("asking", e);
      }
      return answer.get();
    };
  }

  private static HeldLogin hold(
      TokenManager worker, Account account, Function<Climb, BrowserLogin> person) {
    return Logins.of(worker)
        .hold(
            account,
            Client.DEFAULT,
            person == null ? List.of() : List.of(Rung.asking(person.andThen(Optional::of))));
  }
}
