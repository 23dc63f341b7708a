package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What must hold after any history of calls, time, outages and restarts. A seed gives a history.
 */
class LoginHistoriesTest extends ShopFixture {
  private static final int STEPS = 60;

  private boolean hasBeenDown;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("usher.histories", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aLoginIsLiveAndItsUsersAndCostsAPasswordOnlyWhenItMust(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<TokenManager> workers = List.of(tokens, worker());
    List<Account> accounts = List.of(alice, env.user("bob"));
    int passwordsNeeded = accounts.size();

    for (int step = 0; step < STEPS; step++) {
      TokenManager worker = workers.get(random.nextInt(2));
      Account account = accounts.get(random.nextInt(2));
      switch (random.nextInt(16)) {
        case 0, 1, 2, 3 -> clock.advance(Duration.ofSeconds(random.nextInt(120)));
        case 4 -> shop.revokeAccessTokens();
        case 5 -> {
          shop.restart();
          passwordsNeeded += accounts.size();
        }
        case 6 -> passwordsNeeded += worker.logout(account) ? 1 : 0;
        case 7 -> {
          hasBeenDown = true;
          shop.outage = random.nextBoolean() ? 503 : 429;
        }
        case 8, 9 -> shop.outage = 0;
        case 10 -> serves(account, () -> worker.reportRefused(worker.login(account)));
        default -> serves(account, () -> worker.login(account));
      }
    }

    shop.outage = 0;
    for (TokenManager worker : workers) {
      eventually()
          .until(
              () -> {
                clock.advance(Duration.ofSeconds(31));
                return serves(alice, () -> worker.login(alice));
              });
    }
    assertThat(shop.replays).as("refresh tokens sent twice").hasValue(0);
    assertThat(shop.logins).hasValueLessThanOrEqualTo(passwordsNeeded);
  }

  private boolean serves(Account account, Supplier<Login> call) {
    try {
      Login login = call.get();
      assertThat(login.expiresAt()).isAfter(clock.instant());
      assertThat(shop.owners).containsEntry(bearer(login), account.username());
      return true;
    } catch (UsherException e) {
      assertThat(hasBeenDown).as(e.getMessage()).isTrue();
      assertThat(e.code()).isIn(ErrorCode.UNREACHABLE, ErrorCode.UNEXPECTED_RESPONSE);
      return false;
    }
  }
}
