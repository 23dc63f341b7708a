package dev.usher.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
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

  /** Makes {@code NAME.key}, {@code NAME.crt}, and {@code NAME.p12} with NAME as its password. */
  public Path identity(String name, String hosts) {
    key(name, "ecparam -name prime256v1 -genkey -noout");
    certificate(name, hosts);
    return openssl(
        "pkcs12 -export -in %1$s.crt -inkey %1$s.key -passout pass:%1$s".formatted(name),
        name + ".p12");
  }

  /** For a server that shows one identity, and trusts the client with another. */
  public SSLContext serving(String name, String client)
      throws IOException, GeneralSecurityException {
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(
        KeyStore.getInstance(folder.resolve(name + ".p12").toFile(), name.toCharArray()),
        name.toCharArray());
    return context(keys.getKeyManagers(), folder.resolve(client + ".crt"));
  }

  /** For a client that trusts one certificate and no other. */
  public static SSLContext trusting(Path certificate) throws IOException, GeneralSecurityException {
    return context(new KeyManager[0], certificate);
  }

  private static SSLContext context(KeyManager[] keys, Path certificate)
      throws IOException, GeneralSecurityException {
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    try (InputStream in = Files.newInputStream(certificate)) {
      trusted.setCertificateEntry(
          "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys, trust.getTrustManagers(), null);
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
