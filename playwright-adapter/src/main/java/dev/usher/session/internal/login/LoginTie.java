package dev.usher.session.internal.login;

import dev.usher.internal.Digests;
import dev.usher.state.internal.StateJson;
import dev.usher.token.Login;
import dev.usher.token.internal.grant.Client;

/**
 * How a session stood to the cached login when it was parked.
 *
 * @param digest of the state of the login that its pages had
 * @param client what the login is cached under, which a later move may have made another device's
 * @param showedLoggedIn whether its first tab did, and so must again
 * @param acted whether an agent had acted in it
 * @param userInDoubt whether someone may have logged in as another user
 */
public record LoginTie(
    String digest, Client client, boolean showedLoggedIn, boolean acted, boolean userInDoubt) {
  static String digestOf(Login login) {
    return Digests.of(StateJson.write(login.state()).toString());
  }
}
