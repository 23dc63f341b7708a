package dev.usher.gateway.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.TextFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.eclipse.jetty.util.ssl.X509;

/** A certificate chain and its key, read from PEM files and checked against each other. */
public final class ServerCertificate {
  private static final int MAX_BYTES = 256 * 1024;

  private final Path chainFile;
  private final Path keyFile;
  private final List<X509Certificate> chain = new ArrayList<>();
  private final PrivateKey key;

  /** Both may be one file. */
  public ServerCertificate(Path chainFile, Path keyFile) {
    this.chainFile = chainFile;
    this.keyFile = keyFile;
    try {
      for (Object entry : entries(chainFile)) {
        if (entry instanceof X509CertificateHolder certificate) {
          chain.add(new JcaX509CertificateConverter().getCertificate(certificate));
        }
      }
      if (chain.isEmpty()) {
        throw invalid(
            "%s holds no certificate. Give a PEM file with a BEGIN CERTIFICATE line.", chainFile);
      }
      key = readKey(keyFile);
      if (!belongTogether(key, chain.get(0).getPublicKey())) {
        throw invalid(
            "The key in %s is not that of the first certificate in %s. The server's own"
                + " certificate must come first.",
            keyFile, chainFile);
      }
    } catch (GeneralSecurityException | IOException e) {
      throw invalid("%s and %s cannot be used. Give an RSA or EC key.", chainFile, keyFile);
    }
    Instant expiry = chain.get(0).getNotAfter().toInstant();
    if (expiry.isBefore(Instant.now())) {
      throw invalid("The certificate in %s expired at %s. Renew it.", chainFile, expiry);
    }
  }

  /** The certificate that the files hold now, if it is another. */
  Optional<ServerCertificate> renewed() {
    return Optional.of(new ServerCertificate(chainFile, keyFile))
        .filter(now -> !now.chain.equals(chain));
  }

  /** Fails unless a browser would accept the certificate for this host. */
  void requireCovers(String host) {
    // Unlike a browser, Jetty lets *.example.com stand for example.com.
    boolean bareDomain = names().getWilds().contains(host) && !names().getHosts().contains(host);
    if (bareDomain || !names().matches(host)) {
      throw invalid(
          "The certificate in %s is for %s, not %s. Give a public URL with one of its names.",
          chainFile, describeNames(), host);
    }
  }

  /** The host of a gateway that was given no public URL: where it listens, or the only name. */
  String defaultHost(String address) {
    if (names().matches(address)) {
      return address;
    }
    if (names().getHosts().size() != 1) {
      throw invalid(
          "The certificate in %s is for %s. Give a public URL, to say which name people use.",
          chainFile, describeNames());
    }
    return names().getHosts().iterator().next();
  }

  KeyStore keyStore(char[] password) {
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry("gateway", key, password, chain.toArray(X509Certificate[]::new));
      return store;
    } catch (GeneralSecurityException | IOException e) {
      throw invalid("In %s, each certificate must be followed by its issuer's.", chainFile);
    }
  }

  private X509 names() {
    return new X509("gateway", chain.get(0));
  }

  private List<String> describeNames() {
    Stream<String> wildcards = names().getWilds().stream().map(domain -> "*." + domain);
    return Stream.concat(names().getHosts().stream(), wildcards).toList();
  }

  private static PrivateKey readKey(Path file) throws IOException {
    // The JDK's providers know the algorithm as EC alone.
    JcaPEMKeyConverter converter =
        new JcaPEMKeyConverter().setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC");
    for (Object entry : entries(file)) {
      if (entry instanceof PrivateKeyInfo info) {
        return converter.getPrivateKey(info);
      } else if (entry instanceof PEMKeyPair pair) {
        return converter.getPrivateKey(pair.getPrivateKeyInfo());
      } else if (entry instanceof PEMEncryptedKeyPair
          || entry instanceof PKCS8EncryptedPrivateKeyInfo) {
        throw invalid("The key in %s has a passphrase. Remove it with openssl pkey.", file);
      }
    }
    throw invalid("%s holds no private key. Give a PEM file with a PRIVATE KEY line.", file);
  }

  private static List<Object> entries(Path file) {
    String text = TextFiles.read(file, MAX_BYTES, ErrorCode.INVALID_CONFIG);
    List<Object> entries = new ArrayList<>();
    try (PEMParser parser = new PEMParser(new StringReader(text))) {
      for (Object entry = parser.readObject(); entry != null; entry = parser.readObject()) {
        entries.add(entry);
      }
      return entries;
    } catch (IOException | IllegalStateException | IllegalArgumentException e) {
      // The cause may quote the key.
      throw invalid("%s is damaged or cut short. Copy the whole PEM file again.", file);
    }
  }

  private static boolean belongTogether(PrivateKey key, PublicKey certified)
      throws GeneralSecurityException {
    if (!key.getAlgorithm().equals(certified.getAlgorithm())) {
      return false;
    }
    Signature signature =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    try {
      return signature.verify(signed);
    } catch (SignatureException ofAnotherLength) {
      return false;
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static UsherException invalid(String message, Object... values) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message.formatted(values));
  }
}
