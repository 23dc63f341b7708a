package dev.usher.token.internal;

import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import java.util.function.Function;

/** One walk up the ladder, as a {@link Rung} sees it. */
public interface Climb {
  Account account();

  /** How the caller appears to the server. */
  Client client();

  /** Knows every credential and token that the login has used. */
  Redactor redactor();

  /** Why the rungs below did not log in: always {@code human_required}. */
  UsherException reason();

  /**
   * Logs in with the user's credentials. It does not start while they are cooling down, and starts
   * their cool-down if it throws {@code bad_credentials} or {@code locked}.
   */
  Grant withCredentials(Function<GuardedCredentials, Grant> login);

  /** The grant for what Usher's own login left in a browser: renewed, and under {@code sharing}. */
  Grant byUsher(BrowserLogin made);

  /** The grant for what a person's login left in a browser. It is shared, and is not renewed. */
  Grant byPerson(BrowserLogin made);
}
