package dev.usher.token;

import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie;
import java.util.List;

/**
 * One run of a login, refresh or verify flow, as its adapter sees it. Only Usher implements it.
 *
 * <p>Read a credential just before the request that carries it. That request may then go only to
 * one of {@link Env#origins()}, and only over https or loopback.
 */
public interface Attempt {
  /** Who is logging in. */
  Account account();

  /** Where. */
  default Env env() {
    return account().env();
  }

  /** The name that the app knows the user by. */
  default String username() {
    return account().username();
  }

  /** The credential named {@code password}. */
  default Secret password() {
    return credential(UserSpec.PASSWORD);
  }

  /**
   * A credential of the user's.
   *
   * @throws UsherException {@code invalid_config} if the user has no source for it, or {@code
   *     credential_unavailable} if the source fails
   */
  Secret credential(String name);

  /**
   * A one-time code that nobody who shares the store has used, with at least five seconds to live.
   * This may wait for the next time step. Calls made for the same request return the same code.
   *
   * @throws UsherException {@code human_required} if the user has no TOTP seed
   */
  Secret totp();

  /**
   * The code in a message that has reached the user's {@link Mailbox} since this login began. It
   * waits for one. Calls made for the same request return the same code.
   *
   * @throws UsherException {@code human_required} if the user has no mailbox; {@code timed_out} if
   *     none comes; {@code conflict} if two cannot be told apart
   */
  Secret mailCode();

  /** As {@link #mailCode()}, for a link to one of {@link Env#origins()}. */
  Secret mailLink();

  /** The cookies that the attempt holds now. */
  List<Cookie> cookies();

  /** Has a value that the flow made or saw, such as a PKCE verifier, redacted from now on. */
  void conceal(Secret value);

  /** Tells {@code usher check} what the flow made of a response, such as which rule matched. */
  void note(String text);
}
