package dev.usher.session.internal.network;

import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.token.internal.network.BrowserDns;
import dev.usher.token.internal.network.ProxyChoice;
import dev.usher.token.internal.network.TlsSettings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * The relay's connections to the real servers: direct or through a proxy, and checked as the env
 * says.
 */
record Uplink(TlsSettings tls, @Nullable ProxyServer proxy) {
  static final int PATIENCE_MILLIS = 30_000;

  private static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

  /** Whether its connections are made with a key or a password. */
  boolean lendsSecret() {
    return tls.key() != null
        || proxyFor(Origin.of("https://any.invalid")).flatMap(ProxyServer::password).isPresent();
  }

  /** A connection that carries bytes to the origin's host and port. */
  Socket tunnel(Origin origin) throws IOException {
    Optional<ProxyServer> via = proxyFor(origin);
    if (via.isEmpty()) {
      return direct(origin);
    }
    Proxy route = ProxyChoice.forSockets(via.get());
    if (route.type() == Proxy.Type.SOCKS) {
      return connect(route, InetSocketAddress.createUnresolved(origin.host(), origin.port()));
    }
    String host =
        (origin.host().contains(":") ? "[" + origin.host() + "]" : origin.host())
            + ":"
            + origin.port();
    Socket socket = connect(Proxy.NO_PROXY, route.address());
    try {
      signed(new HttpHead("CONNECT " + host + " HTTP/1.1", List.of("Host: " + host)), via.get())
          .write(socket.getOutputStream());
      if (!HttpHead.read(socket.getInputStream()).word(1).equals("200")) {
        throw new IOException("The proxy gave no tunnel for CONNECT");
      }
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Sends the head of a plain http request, on a connection that will carry no other. */
  Socket send(Origin origin, HttpHead proxied) throws IOException {
    HttpHead head =
        proxied
            .without(PROXY_AUTHORIZATION)
            .without("Proxy-Connection")
            .with("Connection", "close");
    Optional<ProxyServer> via =
        proxyFor(origin).filter(it -> ProxyChoice.forSockets(it).type() == Proxy.Type.HTTP);
    Socket socket =
        via.isEmpty()
            ? tunnel(origin)
            : connect(Proxy.NO_PROXY, ProxyChoice.forSockets(via.get()).address());
    try {
      via.map(it -> signed(head, it))
          .orElseGet(
              () -> new HttpHead(head.first().replaceFirst(" http://[^/ ]*", " "), head.headers()))
          .write(socket.getOutputStream());
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Starts TLS on a tunnel, and fails unless the certificate is trusted and is the origin's. */
  SSLSocket secure(Socket tunnel, Origin origin, List<String> protocols) throws IOException {
    SSLSocket socket =
        (SSLSocket)
            tls.socketsFor(origin)
                .factory()
                .createSocket(tunnel, origin.host(), origin.port(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    parameters.setApplicationProtocols(protocols.toArray(String[]::new));
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  private Optional<ProxyServer> proxyFor(Origin origin) {
    return Optional.ofNullable(proxy).or(() -> ProxyChoice.OF_PROCESS.forOrigin(origin));
  }

  private static HttpHead signed(HttpHead head, ProxyServer proxy) {
    return ProxyChoice.authorization(proxy)
        .map(Secret::reveal)
        .map(it -> head.with(PROXY_AUTHORIZATION, it))
        .orElse(head);
  }

  private static Socket direct(Origin origin) throws IOException {
    IOException failure = new ConnectException();
    for (InetAddress address : BrowserDns.INSTANCE.lookup(origin.host())) {
      try {
        return connect(Proxy.NO_PROXY, new InetSocketAddress(address, origin.port()));
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
    }
    throw failure;
  }

  private static Socket connect(Proxy route, SocketAddress address) throws IOException {
    Socket socket = new Socket(route);
    try {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(PATIENCE_MILLIS);
      socket.connect(address, PATIENCE_MILLIS);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }
}
