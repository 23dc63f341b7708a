package dev.usher.handoff.internal.lease;

import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.secret.Secret;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A link, known by the digest of its token. Its controller's lock guards it. */
public final class ViewerLink {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int PASSCODE_TRIES = 5;

  public final String digest;
  public final Instant expiresAt;
  public final boolean mayControl;
  private int wrongPasscodes;

  public ViewerLink(Secret token, Instant expiresAt, boolean mayControl) {
    this.digest = digest(token);
    this.expiresAt = expiresAt;
    this.mayControl = mayControl;
  }

  /** 256 random bits, in hex because chat apps cut a final dash or underscore from a URL. */
  public static Secret newToken() {
    byte[] bits = new byte[32];
    RANDOM.nextBytes(bits);
    return Secret.of(HexFormat.of().formatHex(bits));
  }

  public static String digest(Secret token) {
    return DigestUtils.sha256Hex(token.reveal());
  }

  /** Counts a try at the owner's passcode, and says why it fails, if it does. */
  public Optional<ViewerRefusal> check(@Nullable Secret passcode, @Nullable Secret given) {
    if (wrongPasscodes >= PASSCODE_TRIES) {
      return Optional.of(ViewerRefusal.LOCKED);
    }
    if (passcode == null || passcode.equals(given)) {
      return Optional.empty();
    }
    if (given == null) {
      return Optional.of(ViewerRefusal.PASSCODE_NEEDED);
    }
    wrongPasscodes++;
    return Optional.of(
        wrongPasscodes < PASSCODE_TRIES ? ViewerRefusal.PASSCODE_WRONG : ViewerRefusal.LOCKED);
  }
}
