package dev.usher.token.internal;

import dev.usher.UsherException;

/** The last rung of the ladder: someone who can log in when the adapter cannot. */
@FunctionalInterface
public interface Person {
  /**
   * Asks, and blocks until they have logged in. It runs on the thread of one of the callers that
   * wait for the account; the others, in any process, share its result or its exception.
   *
   * @param reason the {@code human_required} failure that led here
   */
  PersonLogin logIn(UsherException reason);
}
