package dev.usher.share.internal.channel;

import com.google.crypto.tink.AccessesPartialKey;
import com.google.crypto.tink.HybridDecrypt;
import com.google.crypto.tink.HybridEncrypt;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.Key;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.hybrid.HpkeParameters;
import com.google.crypto.tink.hybrid.HpkePrivateKey;
import com.google.crypto.tink.hybrid.HpkePublicKey;
import com.google.crypto.tink.hybrid.HybridConfig;
import com.google.crypto.tink.util.Bytes;
import com.google.crypto.tink.util.SecretBytes;
import java.security.GeneralSecurityException;

/** Tink's HPKE on raw keys. With no prefix, its output is RFC 9180's enc, then the ciphertext. */
final class Hpke {
  private Hpke() {}

  static byte[] seal(PublicKeys recipient, byte[] plaintext, byte[] info)
      throws GeneralSecurityException {
    return primitive(publicKey(recipient), HybridEncrypt.class).encrypt(plaintext, info);
  }

  @AccessesPartialKey
  static byte[] open(OwnKeys own, byte[] sealed, byte[] info) throws GeneralSecurityException {
    SecretBytes secret =
        SecretBytes.copyFrom(
            WireFormat.decode(own.sealKey().reveal()), InsecureSecretKeyAccess.get());
    HpkePrivateKey key = HpkePrivateKey.create(publicKey(own.publicKeys()), secret);
    return primitive(key, HybridDecrypt.class).decrypt(sealed, info);
  }

  @AccessesPartialKey
  private static HpkePublicKey publicKey(PublicKeys keys) throws GeneralSecurityException {
    HpkeParameters suite =
        HpkeParameters.builder()
            .setKemId(HpkeParameters.KemId.DHKEM_X25519_HKDF_SHA256)
            .setKdfId(HpkeParameters.KdfId.HKDF_SHA256)
            .setAeadId(HpkeParameters.AeadId.AES_256_GCM)
            .setVariant(HpkeParameters.Variant.NO_PREFIX)
            .build();
    return HpkePublicKey.create(suite, Bytes.copyFrom(WireFormat.decode(keys.sealKey())), null);
  }

  private static <P> P primitive(Key key, Class<P> kind) throws GeneralSecurityException {
    HybridConfig.register();
    return KeysetHandle.newBuilder()
        .addEntry(KeysetHandle.importKey(key).withRandomId().makePrimary())
        .build()
        .getPrimitive(RegistryConfiguration.get(), kind);
  }
}
