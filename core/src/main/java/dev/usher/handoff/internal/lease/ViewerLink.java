package dev.usher.handoff.internal.lease;

import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.secret.Secret;
import java.net.URI;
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

  /** What a link allows. */
  public enum Kind {
    WATCH,
    /** A handoff's link, or a watch link that allows Take over. */
    CONTROL,
    /** From the owner's page, which has asked for a passcode of its own. */
    OWNER_WATCH,
    OWNER_TAKE_OVER,
    /** For someone who pressed Take over while watching a desktop through another client. */
    ANSWER;

    /** Whether it goes straight to a person's browser, so that no agent can have seen it. */
    public boolean isPrivate() {
      return this != WATCH && this != CONTROL;
    }
  }

  public final String digest;
  public final Instant expiresAt;
  public final boolean mayControl;
  public final Kind kind;
  private int wrongPasscodes;
  private boolean opened;

  public ViewerLink(String digest, Instant expiresAt, Kind kind) {
    this.digest = digest;
    this.expiresAt = expiresAt;
    this.kind = kind;
    mayControl = kind != Kind.WATCH;
  }

  /** The address that a person opens. */
  public static Secret url(URI gateway, Secret token) {
    return Secret.of(gateway + LinkAdmitter.PAGE + "#" + token.reveal());
  }

  /** Whether this opening takes over. Only the first can, so a reload after Hand back does not. */
  public boolean opensInControl() {
    boolean first = !opened;
    opened = true;
    return first && (kind == Kind.OWNER_TAKE_OVER || kind == Kind.ANSWER);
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
    boolean owners = kind == Kind.OWNER_WATCH || kind == Kind.OWNER_TAKE_OVER;
    if (owners || passcode == null || passcode.equals(given)) {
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
