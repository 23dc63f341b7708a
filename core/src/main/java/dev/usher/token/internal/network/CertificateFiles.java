package dev.usher.token.internal.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the files of an env's {@code ca} and {@code clientCertificate}. */
final class CertificateFiles {
  private static final int MAX_MIB = 2;
  private static final Pattern PEM =
      Pattern.compile("-----BEGIN (CERTIFICATE|PKCS7)-----[^-]*-----END \\1-----");

  private CertificateFiles() {}

  /** The certificates in a file. A PEM file may have keys and comments around them. */
  static List<Certificate> authorities(Path file) {
    byte[] bytes = bytes(file, "CA");
    // PEM is ASCII, so this also reads the UTF-16 that PowerShell writes.
    String pem =
        PEM.matcher(new String(bytes, ISO_8859_1).replace("\0", ""))
            .results()
            .map(block -> block.group().replaceAll("\\s*[\r\n]\\s*", "\n") + "\n")
            .collect(Collectors.joining());
    List<Certificate> found;
    try {
      InputStream content =
          new ByteArrayInputStream(pem.isEmpty() ? bytes : pem.getBytes(ISO_8859_1));
      found = List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(content));
    } catch (CertificateException notCertificates) {
      found = List.of();
    }
    if (found.isEmpty()) {
      throw invalid(
          "The CA file %s holds no whole certificate. Give one in PEM or DER.".formatted(file));
    }
    return found;
  }

  static TlsSettings.ClientKey identity(Path file, Secret password) {
    var key =
        new TlsSettings.ClientKey(
            Secret.of(Base64.getEncoder().encodeToString(bytes(file, "client certificate"))),
            password);
    try {
      KeyStore store = key.open();
      for (String alias : Collections.list(store.aliases())) {
        if (store.isKeyEntry(alias) && store.getCertificate(alias) != null) {
          return key;
        }
      }
      throw invalid(
          "The client certificate %s lacks its private key. Export it with the key."
              .formatted(file));
    } catch (IOException | GeneralSecurityException e) {
      throw invalid(
          e.getCause() instanceof UnrecoverableKeyException
              ? "The password does not open the client certificate %s. Check its source."
                  .formatted(file)
              : "The client certificate %s is not a PKCS #12 file. Make one from PEM files with: openssl pkcs12 -export -in CERT -inkey KEY -out me.p12"
                  .formatted(file));
    }
  }

  private static byte[] bytes(Path file, String role) {
    try (InputStream content = Files.newInputStream(file)) {
      byte[] bytes = content.readNBytes((MAX_MIB << 20) + 1);
      if (bytes.length > MAX_MIB << 20) {
        throw invalid(
            "The %s file %s is larger than %d MiB. Check the path.".formatted(role, file, MAX_MIB));
      }
      return bytes;
    } catch (IOException e) {
      String problem = e instanceof NoSuchFileException ? "does not exist" : "cannot be read";
      throw invalid("The %s file %s %s. Check the path.".formatted(role, file, problem));
    }
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }
}
