package dev.usher.gateway.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;
import org.jspecify.annotations.Nullable;

/** The gateway's Jetty server. Each part of the gateway is a handler mounted on it. */
public final class WebServer implements AutoCloseable {
  private final Server server;
  private final ServerConnector connector;
  private final ServerWebSocketContainer webSockets;
  private final Handler.Sequence handlers = new Handler.Sequence(true, List.of());
  private final URI publicUrl;
  private final @Nullable TlsContext tls;

  /** Where other gateways connect, since none would accept the certificate for a bare address. */
  private final ServerConnector forPeers;

  /** Starts listening with plain HTTP. Without a public URL, it is reached on loopback. */
  public WebServer(String address, int port, @Nullable URI publicUrl) {
    this(address, port, publicUrl, null);
  }

  /** With a certificate it speaks TLS, and the public URL defaults to the certificate's name. */
  public WebServer(
      String address, int port, @Nullable URI publicUrl, @Nullable ServerCertificate certificate) {
    String host = publicUrl == null ? address : Origin.of(publicUrl).host();
    if (certificate != null) {
      host = publicUrl == null ? certificate.defaultHost(address) : host;
      certificate.requireCovers(host);
    }
    tls = certificate == null ? null : new TlsContext(certificate);
    QueuedThreadPool threads = new QueuedThreadPool(200, 2);
    threads.setName("usher-gateway");
    threads.setDaemon(true);
    server = new Server(threads, new ScheduledExecutorScheduler("usher-gateway-timer", true), null);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // The default refuses a health check that asks for the gateway by its address.
    http.addCustomizer(new SecureRequestCustomizer(false));
    connector =
        new ServerConnector(
            server,
            1,
            1,
            AbstractConnectionFactory.getFactories(tls, new HttpConnectionFactory(http)));
    forPeers =
        tls == null
            ? connector
            : new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    connector.setHost(address);
    connector.setPort(port);
    server.addConnector(connector);
    server.setHandler(handlers);
    server.setErrorHandler(WebServer::plainError);
    webSockets = ServerWebSocketContainer.ensure(server);
    try {
      server.start();
    } catch (Exception e) {
      LifeCycle.stop(server);
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The gateway cannot listen on %s port %d. Choose another port, or stop what uses it."
              .formatted(address, port),
          e);
    }
    String own = url(host, port());
    if (tls != null) {
      own = Origin.of(own.replaceFirst("^http", "https")) + "/";
      tls.followRenewals(server.getScheduler(), host);
    }
    this.publicUrl = publicUrl != null ? publicUrl : URI.create(own);
  }

  @Nullable TlsContext tls() {
    return tls;
  }

  public static boolean isLoopback(String address) {
    return Origin.parse(url(address, 80)).filter(Origin::isLoopback).isPresent();
  }

  public static boolean isRead(Request request) {
    return HttpMethod.GET.is(request.getMethod()) || HttpMethod.HEAD.is(request.getMethod());
  }

  /** Adds a handler after the others and starts it. It returns false for what is not its own. */
  public void mount(Handler handler) {
    handlers.addHandler(handler);
    handlers.manage(handler);
    LifeCycle.start(handler);
  }

  /** For a handler to upgrade a request to a WebSocket. */
  public ServerWebSocketContainer webSockets() {
    return webSockets;
  }

  /** A request's path below the public URL, whether or not a reverse proxy strips the prefix. */
  public String path(Request request) {
    String path = request.getHttpURI().getCanonicalPath();
    if (path == null) {
      return "";
    }
    String prefix = publicUrl.getRawPath();
    return path.startsWith(prefix) ? path.substring(prefix.length() - 1) : path;
  }

  public URI publicUrl() {
    return publicUrl;
  }

  /**
   * Its origin on its own network. For the wildcard address, that is under the machine's name. With
   * TLS it is a plain port on loopback, which this call opens.
   */
  public URI ownUrl() {
    if (!forPeers.isStarted()) {
      forPeers.setHost("127.0.0.1");
      server.addConnector(forPeers);
      server.manage(forPeers);
      LifeCycle.start(forPeers);
    }
    String host = forPeers.getHost();
    if (host.equals("0.0.0.0") || host.equals("::")) {
      try {
        host = InetAddress.getLocalHost().getHostName();
      } catch (UnknownHostException e) {
        close();
        throw new UsherException(
            ErrorCode.INVALID_CONFIG, "This machine's name does not resolve. Set a node URL.", e);
      }
    }
    return URI.create(Origin.of(url(host, forPeers.getLocalPort())).toString());
  }

  public int port() {
    return connector.getLocalPort();
  }

  @Override
  public void close() {
    LifeCycle.stop(server);
  }

  private static String url(String address, int port) {
    return "http://" + HostPort.normalizeHost(address) + ":" + port + "/";
  }

  /** Jetty's own error page would echo the request. */
  private static boolean plainError(Request request, Response response, Callback callback) {
    boolean lostPerson =
        response.getStatus() == HttpStatus.NOT_FOUND_404
            && request.getHeaders().contains(HttpHeader.ACCEPT, "text/html");
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, (lostPerson ? "text/html" : "text/plain") + ";charset=utf-8");
    response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
    String text =
        lostPerson
            ? Resources.text(WebServer.class, "not-found.html")
            : HttpStatus.getMessage(response.getStatus());
    Content.Sink.write(response, true, text, callback);
    return true;
  }
}
