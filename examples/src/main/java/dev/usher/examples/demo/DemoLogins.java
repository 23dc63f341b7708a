package dev.usher.examples.demo;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.usher.secret.Secret;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/**
 * The shop's side of a login. Like the servers it stands in for, it takes a one-time code once, and
 * a restart ends every token.
 */
final class DemoLogins {
  private static final Duration LIFETIME = Duration.ofHours(1);
  private static final int STEP_SECONDS = 30;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] key = new byte[32];
  private final Set<String> usedSteps = ConcurrentHashMap.newKeySet();
  private final AtomicInteger issued = new AtomicInteger();
  private final AtomicInteger refused = new AtomicInteger();

  DemoLogins() {
    RANDOM.nextBytes(key);
  }

  boolean acceptsPassword(@Nullable String expected, String given) {
    return counted(expected != null && Secret.of(expected).equals(Secret.of(given)));
  }

  boolean acceptsCode(String user, String seed, String given) {
    long now = Instant.now().getEpochSecond() / STEP_SECONDS;
    return counted(
        LongStream.rangeClosed(now - 1, now + 1)
            .anyMatch(step -> code(seed, step).equals(given) && usedSteps.add(user + step)));
  }

  String issue(String user) {
    JWTClaimsSet claims =
        new JWTClaimsSet.Builder()
            .subject(user)
            .jwtID(UUID.randomUUID().toString())
            .expirationTime(Date.from(Instant.now().plus(LIFETIME)))
            .build();
    SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
    try {
      token.sign(new MACSigner(key));
    } catch (JOSEException e) {
      throw new IllegalStateException("This JVM cannot sign with HS256", e);
    }
    issued.incrementAndGet();
    return token.serialize();
  }

  /** The user whom a token was issued to, while it is good. */
  Optional<String> holder(String bearer) {
    try {
      SignedJWT token = SignedJWT.parse(bearer);
      JWTClaimsSet claims = token.getJWTClaimsSet();
      boolean good =
          token.verify(new MACVerifier(key))
              && claims.getExpirationTime().toInstant().isAfter(Instant.now());
      return good ? Optional.of(claims.getSubject()) : Optional.empty();
    } catch (ParseException | JOSEException e) {
      return Optional.empty();
    }
  }

  int issued() {
    return issued.get();
  }

  int refused() {
    return refused.get();
  }

  private boolean counted(boolean accepted) {
    if (!accepted) {
      refused.incrementAndGet();
    }
    return accepted;
  }

  /** RFC 6238. It shares no code with Usher's generator, so a login here tests that one. */
  private static String code(String seed, long step) {
    byte[] hash =
        new HmacUtils(HmacAlgorithms.HMAC_SHA_1, new Base32().decode(seed))
            .hmac(ByteBuffer.allocate(Long.BYTES).putLong(step).array());
    int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
    return String.format(Locale.ROOT, "%06d", number % 1_000_000);
  }
}
