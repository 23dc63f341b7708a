package dev.usher.token.internal;

import dev.usher.UsherException;
import dev.usher.token.internal.grant.Grant;
import java.util.Optional;
import java.util.function.Function;

/**
 * One way of logging in. The ladder tries its rungs in order until one gives a login: a refresh,
 * the adapter's HTTP steps, and then those that the caller has passed.
 *
 * <p>A rung that needs nobody runs under the account's lock, on a thread of the token manager's.
 */
@FunctionalInterface
public interface Rung {
  /**
   * Logs in, or returns nothing if this is not a way into the account.
   *
   * @throws UsherException {@code human_required} to pass to the next rung with a reason; any other
   *     code ends the climb
   */
  Optional<Grant> logIn(Climb climb);

  /**
   * Whether it waits for a person. Such a rung comes after all the others. It runs on the thread of
   * one of the callers that wait for the account; the others, in any process, share its result.
   */
  default boolean needsPerson() {
    return false;
  }

  /** Whether it may run in the background, when its caller is no longer waiting. */
  default boolean renews() {
    return !needsPerson();
  }

  /** A rung that asks a person. */
  static Rung asking(Function<Climb, Optional<BrowserLogin>> person) {
    return new Rung() {
      @Override
      public Optional<Grant> logIn(Climb climb) {
        return person.apply(climb).map(climb::byPerson);
      }

      @Override
      public boolean needsPerson() {
        return true;
      }
    };
  }
}
