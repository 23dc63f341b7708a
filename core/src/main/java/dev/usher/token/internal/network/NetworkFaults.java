package dev.usher.token.internal.network;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Says why a connection failed, and what to do. It quotes no exception, which may quote a URL. */
public final class NetworkFaults {
  /** What to do about a certificate from a CA that is not trusted. */
  public static final String UNTRUSTED =
      "its certificate is from a CA that is not trusted. If that is your company's, give its certificate as the env's network.ca, or with --ca FILE.";

  public static final String WRONG_NAME =
      "its certificate is for another name. Use the host name that the certificate has.";

  public static final String OUT_OF_DATE =
      "its certificate has expired, or is not valid yet. Renew it, or check this machine's clock.";

  public static final String WANTS_CERTIFICATE =
      "it wants a client certificate, and was shown none that it accepts. Give one as the env's network.clientCertificate, or with --client-certificate FILE.";

  public static final String PROXY_REFUSED =
      "the proxy refused the connection. Check its address, user name and password.";

  private NetworkFaults() {}

  public static String explain(IOException failure) {
    List<Throwable> causes =
        Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause).limit(8).toList();
    String said = causes.stream().map(String::valueOf).collect(Collectors.joining(" "));
    if (failure instanceof UnknownHostException) {
      return "the host name is unknown. Check the env's URLs and your network.";
    }
    if (failure instanceof ConnectException) {
      return "the connection was refused. Check the env's URLs, and that the server is running.";
    }
    if (said.matches("(?s).*(for CONNECT|authenticate with proxy|SOCKS).*")) {
      return PROXY_REFUSED;
    }
    if (failure instanceof SSLException) {
      return ofTls(failure, said);
    }
    return "the exchange broke off (%s). Check the env's URLs, any proxy, and whether the server wants a client certificate."
        .formatted(failure.getClass().getSimpleName());
  }

  private static String ofTls(IOException failure, String said) {
    if (said.contains("CertificateExpired") || said.contains("CertificateNotYetValid")) {
      return OUT_OF_DATE;
    }
    if (failure instanceof SSLPeerUnverifiedException
        || said.matches("(?s).*No (subject alternative|name matching).*")) {
      return WRONG_NAME;
    }
    if (said.contains("PKIX")) {
      return UNTRUSTED;
    }
    return said.matches(
            "(?s).*(certificate_required|bad_certificate|unknown_ca|certificate_unknown).*")
        ? WANTS_CERTIFICATE
        : "TLS failed. Check that the port speaks https, and whether the server wants a client certificate.";
  }
}
