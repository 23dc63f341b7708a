package dev.usher.form.internal;

import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.token.internal.grant.Jwts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * When a captured login ends. Nobody has said which of its values is the credential, so it is known
 * only if everything that could be one says when it ends.
 */
public final class LoginExpiry {
  private static final Pattern PUNCTUATION = Pattern.compile("[\\s\"{}\\[\\],:]+");

  private LoginExpiry() {}

  public static Optional<Instant> of(BrowserState state) {
    List<Optional<Instant>> ends = new ArrayList<>();
    for (Cookie cookie : state.cookies()) {
      String value = cookie.value().reveal();
      if (cookie.httpOnly() || SecretNames.isTokenLike(value)) {
        ends.add(
            Stream.concat(cookie.expires().stream(), Jwts.expiry(value).stream())
                .min(Comparator.naturalOrder()));
      }
    }
    for (var origin : state.origins()) {
      Stream.concat(
              state.localStorage(origin).values().stream(),
              state.sessionStorage(origin).values().stream())
          .map(Secret::reveal)
          .flatMap(PUNCTUATION::splitAsStream)
          .filter(SecretNames::isTokenLike)
          .forEach(token -> ends.add(Jwts.expiry(token)));
      state.indexedDb(origin).forEach(unread -> ends.add(Optional.empty()));
    }
    return ends.contains(Optional.<Instant>empty())
        ? Optional.empty()
        : ends.stream().flatMap(Optional::stream).max(Comparator.naturalOrder());
  }
}
