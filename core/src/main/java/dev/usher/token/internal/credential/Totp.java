package dev.usher.token.internal.credential;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Digests;
import dev.usher.secret.Secret;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Objects;
import okhttp3.HttpUrl;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Time-based one-time codes, by RFC 6238. */
public final class Totp {
  private static final String URI_PREFIX = "otpauth://totp";

  private final Secret base32;
  private final byte[] key;
  private final HmacAlgorithms algorithm;
  private final int digits;
  private final long periodMillis;

  private Totp(String base32, HmacAlgorithms algorithm, int digits, int periodSeconds) {
    // Set-up pages show a seed in groups, often in lower case.
    String bare = base32.replaceAll("[\\s-]|=+\\s*$", "").toUpperCase(Locale.ROOT);
    if (!bare.matches("[A-Z2-7]{8,}")) {
      throw malformed("is not base32 (at least 8 of A-Z and 2-7)");
    }
    this.base32 = Secret.of(bare);
    this.key = new Base32().decode(bare);
    this.algorithm = algorithm;
    this.digits = digits;
    this.periodMillis = periodSeconds * 1000L;
  }

  /** Reads a base32 seed or an {@code otpauth://totp/} URI. */
  public static Totp of(Secret seed) {
    String text = seed.reveal().strip();
    if (text.matches("\\d{6,8}")) {
      throw malformed("is a one-time code, not a seed");
    }
    if (!text.contains("://")) {
      return new Totp(text, HmacAlgorithms.HMAC_SHA_1, 6, 30);
    }
    if (!text.toLowerCase(Locale.ROOT).startsWith(URI_PREFIX) || !text.contains("?")) {
      throw malformed("is a URI, but not " + URI_PREFIX + "/...?secret=...");
    }
    HttpUrl uri = HttpUrl.get("https://totp/" + text.substring(text.indexOf('?')));
    return new Totp(
        parameter(uri, "secret", ""),
        switch (parameter(uri, "algorithm", "SHA1").toUpperCase(Locale.ROOT)) {
          case "SHA1" -> HmacAlgorithms.HMAC_SHA_1;
          case "SHA256" -> HmacAlgorithms.HMAC_SHA_256;
          case "SHA512" -> HmacAlgorithms.HMAC_SHA_512;
          default -> throw malformed("names an algorithm other than SHA1, SHA256 or SHA512");
        },
        number(uri, "digits", 6, 6, 9),
        number(uri, "period", 30, 10, 300));
  }

  private static String parameter(HttpUrl uri, String name, String otherwise) {
    return Objects.requireNonNullElse(uri.queryParameter(name), otherwise);
  }

  private static int number(HttpUrl uri, String name, int otherwise, int least, int most) {
    String text = parameter(uri, name, String.valueOf(otherwise));
    int value = text.matches("\\d{1,4}") ? Integer.parseInt(text) : -1;
    if (value < least || value > most) {
      throw malformed("has a %s value outside %d to %d".formatted(name, least, most));
    }
    return value;
  }

  private static UsherException malformed(String fault) {
    return new UsherException(
        ErrorCode.INVALID_CONFIG,
        "The TOTP seed " + fault + ". Use the key or the URI from the app's set-up page.");
  }

  /** The seed in its usual spelling, whichever way it was given. */
  Secret base32() {
    return base32;
  }

  /** Equal for all spellings of one seed. */
  public String fingerprint() {
    return Digests.of(Hex.encodeHexString(key), String.valueOf(periodMillis));
  }

  public long stepAt(long epochMillis) {
    return epochMillis / periodMillis;
  }

  long startOf(long step) {
    return step * periodMillis;
  }

  public Secret code(long step) {
    byte[] counter = ByteBuffer.allocate(Long.BYTES).putLong(step).array();
    byte[] mac = new HmacUtils(algorithm, key).hmac(counter);
    int truncated = ByteBuffer.wrap(mac).getInt(mac[mac.length - 1] & 0xf) & Integer.MAX_VALUE;
    String padded = String.format(Locale.ROOT, "%010d", truncated);
    return Secret.of(padded.substring(padded.length() - digits));
  }
}
