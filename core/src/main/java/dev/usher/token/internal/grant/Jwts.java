package dev.usher.token.internal.grant;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import dev.usher.secret.Secret;
import java.text.ParseException;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the claims of a JSON Web Token. The signature is not checked. */
public final class Jwts {
  private static final Pattern JWT = Pattern.compile("eyJ[\\w-]++\\.eyJ[\\w-]++\\.[\\w-]*+");
  private static final List<String> SUBJECTS =
      List.of("sub preferred_username username user user_id userId uid email name".split(" "));

  private Jwts() {}

  static Optional<JWTClaimsSet> claims(String token) {
    try {
      return Optional.ofNullable(JWTParser.parse(token).getJWTClaimsSet());
    } catch (ParseException | RuntimeException opaque) {
      return Optional.empty();
    }
  }

  /** When a token ends, if it is a JWT that says. */
  public static Optional<Instant> expiry(String token) {
    return claims(token).map(JWTClaimsSet::getExpirationTime).map(Date::toInstant);
  }

  /** Whom each JWT in a text is about, by the token. One that does not say is left out. */
  public static Map<Secret, String> subjectsIn(String text) {
    Map<Secret, String> subjects = new HashMap<>();
    for (String token : JWT.matcher(text).results().map(MatchResult::group).toList()) {
      claims(token)
          .flatMap(all -> SUBJECTS.stream().map(all::getClaim).filter(Objects::nonNull).findFirst())
          .ifPresent(subject -> subjects.put(Secret.of(token), subject.toString()));
    }
    return subjects;
  }
}
