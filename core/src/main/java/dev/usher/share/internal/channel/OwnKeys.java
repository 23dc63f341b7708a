package dev.usher.share.internal.channel;

import com.google.crypto.tink.subtle.Ed25519Sign;
import com.google.crypto.tink.subtle.Random;
import com.google.crypto.tink.subtle.X25519;
import dev.usher.secret.Secret;
import java.security.GeneralSecurityException;

/**
 * One side's private keys for one pairing, in base64url.
 *
 * @param sealKey the X25519 private key
 * @param signKey the Ed25519 seed
 */
public record OwnKeys(Secret sealKey, Secret signKey) {
  public static OwnKeys generate() {
    return new OwnKeys(
        Secret.of(WireFormat.encode(X25519.generatePrivateKey())),
        Secret.of(WireFormat.encode(Random.randBytes(32))));
  }

  public PublicKeys publicKeys() {
    try {
      byte[] seal = X25519.publicFromPrivate(WireFormat.decode(sealKey.reveal()));
      byte[] seed = WireFormat.decode(signKey.reveal());
      byte[] sign = Ed25519Sign.KeyPair.newKeyPairFromSeed(seed).getPublicKey();
      return new PublicKeys(WireFormat.encode(seal), WireFormat.encode(sign));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("A pairing's private key is malformed.", e);
    }
  }
}
