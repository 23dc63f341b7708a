package dev.usher.token.internal.grant;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A rule for when a login ends. */
@FunctionalInterface
public interface Expiry {
  Duration DEFAULT_LIFE = Duration.ofHours(8);

  Expiry DEFAULT =
      (start, bearer, cookies) ->
          Optional.ofNullable(bearer)
              .flatMap(token -> ofJwt(token, start))
              .orElse(start.plus(DEFAULT_LIFE));

  /** When a login ends that was asked for at {@code start}. */
  Instant end(Instant start, @Nullable Secret bearer, List<Cookie> cookies);

  static Expiry at(Instant time) {
    return (start, bearer, cookies) -> time;
  }

  static Expiry after(Duration life) {
    return (start, bearer, cookies) ->
        start.plus(life.compareTo(Lifetime.LONGEST) < 0 ? life : Lifetime.LONGEST);
  }

  static Expiry withJwt(Secret jwt) {
    return (start, bearer, cookies) ->
        ofJwt(jwt, start).orElseThrow(() -> missing("a JWT with an exp claim"));
  }

  static Expiry withCookie(String name) {
    return (start, bearer, cookies) ->
        cookies.stream()
            .filter(cookie -> cookie.name().equals(name))
            .map(cookie -> cookie.expires().orElse(start.plus(DEFAULT_LIFE)))
            .min(Comparator.naturalOrder())
            .orElseThrow(() -> missing("the cookie " + name));
  }

  private static UsherException missing(String what) {
    return new UsherException(
        ErrorCode.UNEXPECTED_RESPONSE,
        "The adapter takes the expiry from %s, and the login gave none. Correct its expiry rule."
            .formatted(what));
  }

  private static Optional<Instant> ofJwt(Secret token, Instant start) {
    JWTClaimsSet claims = Jwts.claims(token.reveal()).orElse(null);
    if (claims == null || claims.getExpirationTime() == null) {
      return Optional.empty();
    }
    Instant end = claims.getExpirationTime().toInstant();
    if (claims.getIssueTime() == null) {
      return Optional.of(end);
    }
    // A token just made that is long dead, or not yet born, shows that the two clocks disagree.
    Instant issued = claims.getIssueTime().toInstant();
    boolean skewed = !end.isAfter(start) || issued.isAfter(start.plusSeconds(5));
    return Optional.of(skewed ? start.plus(Duration.between(issued, end)) : end);
  }
}
