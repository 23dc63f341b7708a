package dev.usher.gateway.internal;

import java.security.KeyStore;
import java.time.Duration;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.Scheduler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The gateway's TLS, which takes up a renewed certificate without a restart. */
final class TlsContext extends SslContextFactory.Server {
  private static final Logger LOG = LoggerFactory.getLogger(TlsContext.class);
  private static final Duration PACE = Duration.ofMinutes(1);

  /** The key store is never written anywhere, but it must have a password. */
  private static final String IN_MEMORY = "in memory";

  private ServerCertificate certificate;

  TlsContext(ServerCertificate certificate) {
    this.certificate = certificate;
    setKeyStorePassword(IN_MEMORY);
    setKeyStore(certificate.keyStore(IN_MEMORY.toCharArray()));
  }

  void followRenewals(Scheduler timer, String host) {
    timer.schedule(
        () -> {
          takeUpRenewal(host);
          followRenewals(timer, host);
        },
        PACE);
  }

  /** Files that are half written, or wrong, leave the certificate in use as it is. */
  synchronized void takeUpRenewal(String host) {
    try {
      ServerCertificate next = certificate.renewed().orElse(null);
      if (next != null) {
        next.requireCovers(host);
        KeyStore store = next.keyStore(IN_MEMORY.toCharArray());
        reload(context -> context.setKeyStore(store));
        certificate = next;
      }
    } catch (Exception e) {
      LOG.warn("The gateway keeps the certificate that it has. {}", e.getMessage());
    }
  }
}
