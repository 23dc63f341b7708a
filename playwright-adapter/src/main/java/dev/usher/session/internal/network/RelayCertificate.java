package dev.usher.session.internal.network;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/**
 * What the relay shows to its own browser, which does not check it. The key is made anew in each
 * process. The JDK can sign a certificate but has no public way to lay one out, so that is done
 * here.
 */
final class RelayCertificate {
  static final SSLSocketFactory SOCKETS = sockets();

  private static final int SEQUENCE = 0x30;
  private static final int BIT_STRING = 0x03;

  /** In DER: version 3, and serial number 1. */
  private static final String START = "a003020102020101";

  private static final String ECDSA_WITH_SHA256 = "300a06082a8648ce3d040302";
  private static final String NAMED_USHER = "3010310e300c06035504030c055573686572";
  private static final String FROM_2020_TO_2049 =
      "301e170d3230303130313030303030305a170d3439313233313030303030305a";

  private RelayCertificate() {}

  private static SSLSocketFactory sockets() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      KeyPair keys = generator.generateKeyPair();
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, null);
      store.setKeyEntry("relay", keys.getPrivate(), new char[0], new Certificate[] {signed(keys)});
      KeyManagerFactory managers =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      managers.init(store, new char[0]);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(managers.getKeyManagers(), new TrustManager[0], null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("Every JDK has these algorithms", e);
    }
  }

  private static Certificate signed(KeyPair keys) throws GeneralSecurityException {
    HexFormat hex = HexFormat.of();
    String key = hex.formatHex(keys.getPublic().getEncoded());
    String body =
        der(
            SEQUENCE,
            START + ECDSA_WITH_SHA256 + NAMED_USHER + FROM_2020_TO_2049 + NAMED_USHER + key);
    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(hex.parseHex(body));
    String whole =
        der(
            SEQUENCE,
            body + ECDSA_WITH_SHA256 + der(BIT_STRING, "00" + hex.formatHex(signer.sign())));
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(hex.parseHex(whole)));
  }

  /** A tag, a length and the content, all in hexadecimal. */
  private static String der(int tag, String content) {
    int length = content.length() / 2;
    String format = length < 0x80 ? "%02x%02x%s" : length < 0x100 ? "%02x81%02x%s" : "%02x82%04x%s";
    return format.formatted(tag, length, content);
  }
}
