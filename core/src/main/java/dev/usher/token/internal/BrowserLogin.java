package dev.usher.token.internal;

import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.token.internal.grant.Client;
import java.util.Map;

/**
 * What a login left in a browser, and how that browser appeared to the server.
 *
 * @param notes what its rung learned about the app, to be cached with it. With notes the state may
 *     be empty, which records that this app's logins cannot leave their browser.
 */
public record BrowserLogin(BrowserState state, Client client, Map<String, Secret> notes) {
  public BrowserLogin(BrowserState state, Client client) {
    this(state, client, Map.of());
  }
}
