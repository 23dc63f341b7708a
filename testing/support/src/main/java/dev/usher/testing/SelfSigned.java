package dev.usher.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Keys and self-signed certificates in a folder, as OpenSSL writes them. */
public record SelfSigned(Path folder) {
  /** Makes {@code NAME.key} with a command such as {@code genrsa}. */
  public Path key(String name, String command) {
    return openssl(command, name + ".key");
  }

  /** Makes {@code NAME.crt} for {@code NAME.key} and hosts such as {@code DNS:localhost}. */
  public Path certificate(String name, String hosts) {
    String command = "req -x509 -days 2 -key %s.key -subj /O=%s -addext subjectAltName=%s";
    return openssl(command.formatted(name, name, hosts), name + ".crt");
  }

  /** For a client that trusts one certificate and no other. */
  public static SSLContext trusting(Path certificate) throws IOException, GeneralSecurityException {
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    try (InputStream in = Files.newInputStream(certificate)) {
      trusted.setCertificateEntry(
          "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private Path openssl(String command, String file) {
    try {
      Process process =
          new ProcessBuilder(("openssl " + command + " -out " + file).split(" ", -1))
              .directory(folder.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException("openssl " + command + " failed");
      }
      return folder.resolve(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
