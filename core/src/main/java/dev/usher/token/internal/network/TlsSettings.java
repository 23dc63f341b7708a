package dev.usher.token.internal.network;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Whom an env trusts, and what it shows of itself.
 *
 * @param authorities trusted besides those that Java trusts
 * @param keyOrigins the only origins that are shown the client's certificate
 */
public record TlsSettings(
    List<Certificate> authorities,
    boolean trustsAny,
    @Nullable ClientKey key,
    Set<Origin> keyOrigins) {
  public static final TlsSettings DEFAULT = new TlsSettings(List.of(), false, null, Set.of());

  /** Loading the trust store is slow. */
  private static final LoadingCache<TlsSettings, Sockets> SOCKETS =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(10)).build(TlsSettings::sockets);

  /** A PKCS #12 file in base64, and its password. */
  public record ClientKey(Secret file, Secret password) {
    KeyStore open() throws IOException, GeneralSecurityException {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(
          new ByteArrayInputStream(Base64.getDecoder().decode(file.reveal())),
          password.reveal().toCharArray());
      return store;
    }
  }

  /** What makes connections, and what checks their certificates. */
  public record Sockets(SSLSocketFactory factory, X509TrustManager trust) {}

  /** Whether it takes more than a browser can be told for one context. */
  public boolean isBeyondBrowsers() {
    return key != null || (!authorities.isEmpty() && !trustsAny);
  }

  public Sockets socketsFor(Origin origin) {
    return SOCKETS.get(
        new TlsSettings(
            authorities, trustsAny, keyOrigins.contains(origin) ? key : null, Set.of()));
  }

  private Sockets sockets() {
    try {
      X509TrustManager trust = trustsAny ? new AnyCertificate() : trust();
      KeyManager[] keys = {};
      if (key != null) {
        KeyManagerFactory factory =
            KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(key.open(), key.password().reveal().toCharArray());
        keys = factory.getKeyManagers();
      }
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys, new TrustManager[] {trust}, null);
      return new Sockets(context.getSocketFactory(), trust);
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("The files were checked when they were read", e);
    }
  }

  private X509TrustManager trust() throws IOException, GeneralSecurityException {
    X509TrustManager javas = trustOf(null);
    if (authorities.isEmpty()) {
      return javas;
    }
    List<Certificate> all = new ArrayList<>(authorities);
    all.addAll(List.of(javas.getAcceptedIssuers()));
    KeyStore anchors = KeyStore.getInstance("PKCS12");
    anchors.load(null, null);
    for (Certificate anchor : all) {
      anchors.setCertificateEntry("ca" + anchors.size(), anchor);
    }
    return trustOf(anchors);
  }

  private static X509TrustManager trustOf(@Nullable KeyStore anchors)
      throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(anchors);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }

  @Override
  public String toString() {
    return "TlsSettings[" + authorities.size() + " authorities]";
  }

  /** For {@code unsafeTrustAnyCertificate}. */
  private static final class AnyCertificate extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
