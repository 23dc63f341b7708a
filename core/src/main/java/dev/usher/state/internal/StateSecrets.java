package dev.usher.state.internal;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import dev.usher.state.BrowserState;

/** Tells a redactor which values of a browser state are secrets rather than preferences. */
public final class StateSecrets {
  private StateSecrets() {}

  /** Adds each value that has a secret's name or a token's look. */
  public static void addTo(Redactor redactor, BrowserState state) {
    state.cookies().forEach(cookie -> add(redactor, cookie.name(), cookie.value()));
    for (Origin origin : state.origins()) {
      state.localStorage(origin).forEach((name, value) -> add(redactor, name, value));
      state.sessionStorage(origin).forEach((name, value) -> add(redactor, name, value));
      state.headers(origin).forEach((name, value) -> add(redactor, name, value));
      state.indexedDb(origin).forEach(database -> redactor.learn(database.stores().reveal()));
    }
  }

  /** Adds one cookie, storage item or header. */
  public static void add(Redactor redactor, String name, Secret value) {
    redactor.addIfTokenLike(value);
    redactor.learn(name, value.reveal());
    // Whole JSON documents and "Bearer x" are left to the lines above, which pick out the token.
    if (SecretNames.isSecret(name) && value.reveal().matches("[^\\s{\\[]\\S*")) {
      redactor.add(value);
    }
  }
}
