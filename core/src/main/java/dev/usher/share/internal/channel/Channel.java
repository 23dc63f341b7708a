package dev.usher.share.internal.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.crypto.tink.subtle.Bytes;
import com.google.crypto.tink.subtle.Ed25519Sign;
import com.google.crypto.tink.subtle.Ed25519Verify;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;

/**
 * One end of a pairing: it seals and signs what it sends, and verifies and opens what it gets. It
 * keeps no state, so refusing an id that was seen before is the caller's job.
 */
public record Channel(String pairing, Side side, OwnKeys own, PublicKeys peer) {
  /** An hour more than a relay keeps a message. An id must be remembered for this long. */
  public static final Duration MAX_AGE = Duration.ofHours(25);

  private static final Duration MAX_AHEAD = Duration.ofHours(1);

  /** A message that the peer sent lately. */
  public record Opened(String id, Instant time, Secret plaintext) {
    public ObjectNode message() throws BadMessage {
      return WireFormat.parse(plaintext.reveal());
    }
  }

  public String fingerprint() {
    return side == Side.AGENT
        ? PublicKeys.fingerprint(pairing, own.publicKeys(), peer)
        : PublicKeys.fingerprint(pairing, peer, own.publicKeys());
  }

  public Parcel seal(JsonNode message, Instant now) {
    String id = WireFormat.randomId();
    byte[] header = header(side, id, now);
    try {
      byte[] sealed = Hpke.seal(peer, message.toString().getBytes(UTF_8), header);
      Ed25519Sign signer = new Ed25519Sign(WireFormat.decode(own.signKey().reveal()));
      ObjectNode envelope =
          WireFormat.object()
              .put("v", 1)
              .put("pairing", pairing)
              .put("from", side.toString())
              .put("id", id)
              .put("time", now.toEpochMilli())
              .put("sealed", WireFormat.encode(sealed))
              .put("signature", WireFormat.encode(signer.sign(Bytes.concat(header, sealed))));
      return new Parcel(id, envelope.toString());
    } catch (GeneralSecurityException e) {
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE, "The browser's key is not usable. Pair again.", e);
    }
  }

  /** Nothing is decrypted before its signature has been verified. */
  public Opened open(String text, Instant now) throws BadMessage {
    if (text.length() > WireFormat.MAX_MESSAGE) {
      throw new BadMessage("it is too large");
    }
    JsonNode envelope = WireFormat.parse(text);
    if (envelope.path("v").intValue() != 1
        || !pairing.equals(envelope.path("pairing").textValue())
        || !side.other().toString().equals(envelope.path("from").textValue())) {
      throw new BadMessage("it is for another version, pairing or direction");
    }
    String id = WireFormat.field(envelope, "id", WireFormat.ID);
    Instant time = Instant.ofEpochMilli(envelope.path("time").longValue());
    byte[] header = header(side.other(), id, time);
    try {
      byte[] sealed = WireFormat.decode(envelope.path("sealed").asText());
      byte[] signature = WireFormat.decode(envelope.path("signature").asText());
      new Ed25519Verify(WireFormat.decode(peer.signKey()))
          .verify(signature, Bytes.concat(header, sealed));
      if (time.isBefore(now.minus(MAX_AGE)) || time.isAfter(now.plus(MAX_AHEAD))) {
        throw new BadMessage("it is too old, or a clock is over an hour wrong");
      }
      return new Opened(id, time, Secret.of(new String(Hpke.open(own, sealed, header), UTF_8)));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new BadMessage("it is forged or altered");
    }
  }

  private byte[] header(Side from, String id, Instant time) {
    String millis = Long.toString(time.toEpochMilli());
    return String.join("\n", "usher-share 1 envelope", pairing, from.toString(), id, millis, "")
        .getBytes(UTF_8);
  }
}
