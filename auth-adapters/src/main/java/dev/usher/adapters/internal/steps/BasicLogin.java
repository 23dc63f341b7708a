package dev.usher.adapters.internal.steps;

import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.token.Attempt;
import dev.usher.token.Flow;
import dev.usher.token.Login;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.network.BasicCredentials;
import dev.usher.token.internal.network.NetworkRoute;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A login by HTTP Basic. The password goes only where the server has asked for it, so a page that
 * lets anyone in never counts as a login.
 */
public final class BasicLogin {
  private BasicLogin() {}

  /**
   * Asks for a page as a stranger, and answers its challenge.
   *
   * @param finish completes a success
   * @param otherwise takes over if there is no such challenge
   */
  public static Step begin(
      Attempt attempt, String url, UnaryOperator<Step.Done> finish, Flow otherwise) {
    return Request.get(url)
        .asPage()
        .followRedirects()
        .named("challenge")
        .then(
            page -> isChallenge(page) ? answer(attempt, page.url(), finish) : otherwise.next(page));
  }

  private static boolean isChallenge(Response page) {
    return page.status() == 401
        && TokenAccess.get().headers(page).values("WWW-Authenticate").stream()
            .anyMatch(BasicCredentials::isAskedFor);
  }

  private static Step answer(Attempt attempt, String url, UnaryOperator<Step.Done> finish) {
    if (NetworkRoute.of(attempt.account()).gates().containsKey(Origin.of(url))) {
      return Step.unexpected()
          .because("The gate refused the name and password that the env has for it.");
    }
    BasicCredentials user = new BasicCredentials(attempt.username(), attempt.password());
    attempt.conceal(user.token());
    return Request.get(url)
        .asPage()
        .header("Authorization", user.header())
        .named("basic")
        .then(page -> judge(page, () -> finish.apply(user.keptIn(Step.done(), Origin.of(url)))));
  }

  private static Step judge(Response page, Supplier<Step> success) {
    if (page.status() == 401 || page.status() == 403) {
      return Step.badCredentials();
    }
    return page.status() >= 500 || page.status() == 429 ? Step.unexpected() : success.get();
  }

  /** The cookies of a login, and its header if it is by HTTP Basic. */
  public static BrowserState inject(Login login) {
    BrowserState.Builder state = BrowserState.builder();
    login.cookies().forEach(state::cookie);
    BasicCredentials.of(login)
        .forEach((origin, user) -> state.header(origin, "Authorization", user.header()));
    return state.build();
  }
}
