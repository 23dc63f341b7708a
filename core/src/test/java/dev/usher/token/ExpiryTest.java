package dev.usher.token;

import static dev.usher.token.ShopFixture.failsWith;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.grant.Lifetime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpiryTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @ParameterizedTest
  @CsvSource({"0, 300, 300", "-200, 100, 100", "-3600, -3300, 300", "3600, 3900, 300"})
  void aJwtEndsAtItsExpUnlessTheClocksDisagree(long issued, long expires, long life) {
    assertThat(life(Step.done().bearer(jwt(issued, expires)))).hasSeconds(life);
  }

  @Test
  void anOpaqueTokenLastsEightHoursUnlessTheAdapterKnowsBetter() {
    Step.Done opaque = Step.done().bearer(Secret.of("a.b.c"));

    assertThat(life(opaque)).hasHours(8);
    assertThat(life(opaque.expiresIn(Duration.ofSeconds(7)))).hasSeconds(7);
    assertThat(life(opaque.expiresAt(NOW.plusSeconds(9)))).hasSeconds(9);
    assertThat(life(opaque.expiresWithJwt(jwt(0, 11)))).hasSeconds(11);
    assertThat(life(opaque.expiresWithCookie("sid"))).hasSeconds(13);
    assertThat(life(opaque.expiresIn(Duration.ofSeconds(Long.MAX_VALUE)))).hasDays(3650);
  }

  @Test
  void anExpiryThatCannotHoldIsAnError() {
    for (Step.Done done :
        List.of(
            Step.done().expiresWithJwt(Secret.of("opaque")),
            Step.done().expiresWithCookie("other"),
            Step.done().expiresIn(Duration.ZERO))) {
      failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> life(done));
    }
  }

  @ParameterizedTest
  @CsvSource({"2000, 1200, 1800", "300000, 180000, 270000", "28800000, 28500000, 28770000"})
  void marginsScaleWithTheLife(long life, long stale, long expired) {
    assertThat(new Lifetime(0, life).staleAt()).isEqualTo(stale);
    assertThat(new Lifetime(0, life).expiredAt()).isEqualTo(expired);
  }

  private static Duration life(Step.Done done) {
    Cookie sid = Cookie.builder("sid", Secret.of("1"), "shop").expires(NOW.plusSeconds(13)).build();
    Grant grant = Grant.of(TokenAccess.get().result(done), NOW, List.of(sid), Client.DEFAULT, null);
    return Duration.between(NOW, grant.life().end());
  }

  private static Secret jwt(long issued, long expires) {
    long now = NOW.getEpochSecond();
    JWTClaimsSet claims =
        new JWTClaimsSet.Builder().claim("iat", now + issued).claim("exp", now + expires).build();
    return Secret.of(new PlainJWT(claims).serialize());
  }
}
