package dev.usher.handoff.internal;

import dev.usher.handoff.internal.door.Refusal;
import dev.usher.secret.Secret;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A link, known by the digest of its token. Its stage's lock guards it. */
final class Link {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int PASSCODE_TRIES = 5;

  final String digest;
  final Instant expiresAt;
  final boolean mayControl;
  private int wrongPasscodes;

  Link(Secret token, Instant expiresAt, boolean mayControl) {
    this.digest = digest(token);
    this.expiresAt = expiresAt;
    this.mayControl = mayControl;
  }

  /** 256 random bits, in hex because chat apps cut a final dash or underscore from a URL. */
  static Secret newToken() {
    byte[] bits = new byte[32];
    RANDOM.nextBytes(bits);
    return Secret.of(HexFormat.of().formatHex(bits));
  }

  static String digest(Secret token) {
    return DigestUtils.sha256Hex(token.reveal());
  }

  /** Counts a try at the owner's passcode, and says why it fails, if it does. */
  Optional<Refusal> check(@Nullable Secret passcode, @Nullable Secret given) {
    if (wrongPasscodes >= PASSCODE_TRIES) {
      return Optional.of(Refusal.LOCKED);
    }
    if (passcode == null || passcode.equals(given)) {
      return Optional.empty();
    }
    if (given == null) {
      return Optional.of(Refusal.PASSCODE_NEEDED);
    }
    wrongPasscodes++;
    return Optional.of(wrongPasscodes < PASSCODE_TRIES ? Refusal.PASSCODE_WRONG : Refusal.LOCKED);
  }
}
