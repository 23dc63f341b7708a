package dev.usher.share.internal.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * One side's public keys, in base64url.
 *
 * @param sealKey X25519, to which messages for it are sealed
 * @param signKey Ed25519, with which its messages are verified
 */
public record PublicKeys(String sealKey, String signKey) {
  private static final BigInteger TWELVE_DIGITS = BigInteger.TEN.pow(12);

  public static PublicKeys fromHello(String hello) throws BadMessage {
    JsonNode json = WireFormat.parse(hello);
    if (json.path("v").intValue() != 1) {
      throw new BadMessage("it is of another protocol version");
    }
    return new PublicKeys(
        WireFormat.field(json, "sealKey", WireFormat.KEY),
        WireFormat.field(json, "signKey", WireFormat.KEY));
  }

  /** The twelve digits that the person compares. */
  public static String fingerprint(String pairing, PublicKeys agent, PublicKeys browser) {
    byte[] hash = digest("usher-share 1 fingerprint\n" + pairing + "\n", agent, browser);
    return String.format(Locale.ROOT, "%012d", new BigInteger(1, hash, 0, 8).mod(TWELVE_DIGITS))
        .replaceAll("(\\d{4})(\\d{4})(\\d{4})", "$1 $2 $3");
  }

  /** The one message that is not sealed, since it carries the keys. */
  public String hello() {
    return WireFormat.object()
        .put("v", 1)
        .put("sealKey", sealKey)
        .put("signKey", signKey)
        .toString();
  }

  /**
   * What the agent publishes before it sees the browser's keys. Without it, a relay could search
   * for keys of its own that give both sides the same short fingerprint.
   */
  public String commitment() {
    return WireFormat.encode(digest("usher-share 1 commitment\n", this));
  }

  private static byte[] digest(String label, PublicKeys... sides) {
    MessageDigest sha256 = DigestUtils.getSha256Digest();
    sha256.update(label.getBytes(UTF_8));
    for (PublicKeys side : sides) {
      sha256.update(WireFormat.decode(side.sealKey));
      sha256.update(WireFormat.decode(side.signKey));
    }
    return sha256.digest();
  }
}
