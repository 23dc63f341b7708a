package dev.usher.state.internal;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import dev.usher.state.BrowserState;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a redactor which values of a browser state are secrets rather than preferences. */
public final class StateSecrets {
  /** No server takes a longer credential, so the rest of a longer run is taken for data. */
  private static final int LONGEST_TOKEN = 16_384;

  private static final Pattern LONG_RUN =
      Pattern.compile("(?<![\\w+/=.%-])[\\w+/=.%-]{" + LONGEST_TOKEN + ",}+");

  private StateSecrets() {}

  /** Adds each value that has a secret's name or a token's look. */
  public static void addTo(Redactor redactor, BrowserState state) {
    state.cookies().forEach(cookie -> add(redactor, cookie.name(), cookie.value()));
    for (Origin origin : state.origins()) {
      state.localStorage(origin).forEach((name, value) -> add(redactor, name, value));
      state.sessionStorage(origin).forEach((name, value) -> add(redactor, name, value));
      state.headers(origin).forEach((name, value) -> add(redactor, name, value));
      state
          .indexedDb(origin)
          .forEach(database -> redactor.learn(withRunsCut(database.stores()).reveal()));
    }
  }

  /** Adds one cookie, storage item or header. */
  public static void add(Redactor redactor, String name, Secret whole) {
    Secret value = withRunsCut(whole);
    redactor.addIfTokenLike(value);
    redactor.learnByName(name, value.reveal());
    // Whole JSON documents and "Bearer x" are left to the lines above, which pick out the token.
    if (SecretNames.isSecret(name) && value.reveal().matches("[^\\s{\\[]\\S*")) {
      redactor.add(value);
    }
  }

  /** Shortens each encoded file or picture, which would take long to search and to search for. */
  private static Secret withRunsCut(Secret value) {
    String text = value.reveal();
    if (text.length() <= LONGEST_TOKEN) {
      return value;
    }
    StringBuilder kept = new StringBuilder();
    Matcher run = LONG_RUN.matcher(text);
    int from = 0;
    while (run.find()) {
      kept.append(text, from, run.start() + LONGEST_TOKEN);
      from = run.end();
    }
    return Secret.of(kept.append(text, from, text.length()).toString());
  }
}
