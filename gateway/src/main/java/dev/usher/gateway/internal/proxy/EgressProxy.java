package dev.usher.gateway.internal.proxy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Set;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/** An HTTP proxy on a port of its own, since a reverse proxy does not pass CONNECT on. */
public final class EgressProxy implements AutoCloseable {
  private static final int MAX_HEADER_BYTES = 32 << 10;

  private final Server server;
  private final Gate gate;
  private final AddressPolicy policy;
  private final URI address;

  /** Starts listening. */
  public EgressProxy(ProxySettings settings, Approvals approvals) {
    QueuedThreadPool threads = new QueuedThreadPool(200, 2);
    threads.setName("usher-proxy");
    threads.setDaemon(true);
    server = new Server(threads, new ScheduledExecutorScheduler("usher-proxy-timer", true), null);
    policy = settings.policy();
    gate = new Gate(approvals, policy, new Tunnel(settings, new Forwarder(settings)));
    server.setHandler(gate);
    ServerConnector connector = connector(settings.listenOn());
    server.addConnector(connector);
    try {
      server.start();
    } catch (Exception e) {
      LifeCycle.stop(server);
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The proxy cannot listen on %s port %d. Choose another port, or stop what uses it."
              .formatted(connector.getHost(), connector.getPort()),
          e);
    }
    String local = HostPort.normalizeHost(connector.getHost()) + ":" + connector.getLocalPort();
    address =
        settings.publicAddress() != null ? settings.publicAddress() : URI.create("http://" + local);
  }

  private ServerConnector connector(InetSocketAddress listenOn) {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setSendDateHeader(false);
    http.setRequestHeaderSize(MAX_HEADER_BYTES);
    try {
      http.setMaxResponseHeaderSize(MAX_HEADER_BYTES);
    } catch (NoSuchMethodError olderJetty) {
      http.setResponseHeaderSize(MAX_HEADER_BYTES);
    }
    // A path is the site's business: the proxy decides on host and port alone.
    http.setUriCompliance(UriCompliance.UNSAFE);
    ServerConnector connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
    connector.setHost(listenOn.getHostString());
    connector.setPort(listenOn.getPort());
    return connector;
  }

  /** Where people and agents reach it, as {@code http://host:port}. */
  public URI address() {
    return address;
  }

  /** Whether the origin has an address that the proxy may use. Nothing is connected to. */
  public boolean mayReach(Origin origin) {
    return !policy.usable(origin.host()).isEmpty();
  }

  /** The pairings that have a connection open. */
  public Set<String> pairings() {
    return gate.pairings();
  }

  /** Ends the pairing's open connections and tunnels. */
  public void disconnect(String pairing) {
    gate.disconnect(pairing);
  }

  @Override
  public void close() {
    LifeCycle.stop(server);
  }
}
