package dev.usher.gateway.internal.proxy;

import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.Request;

/** Serves plain http, to an address that the policy permits. */
final class Forwarder extends ProxyHandler.Forward {
  private static final int MAX_HEADER_BYTES = 64 << 10;

  private final ProxySettings settings;

  Forwarder(ProxySettings settings) {
    this.settings = settings;
  }

  @Override
  protected void configureHttpClient(HttpClient client) {
    super.configureHttpClient(client);
    client.setExecutor(getServer().getThreadPool());
    client.setScheduler(getServer().getScheduler());
    client.setUserAgentField(null);
    try {
      client.setMaxRequestHeadersSize(MAX_HEADER_BYTES);
    } catch (NoSuchMethodError olderJetty) {
      client.setRequestBufferSize(MAX_HEADER_BYTES);
    }
    client.setDestinationIdleTimeout(client.getIdleTimeout() * 2);
    client.setBindAddress(new InetSocketAddress(settings.source(), 0));
    client.setSocketAddressResolver(
        (host, port, context, promise) -> {
          List<InetSocketAddress> targets =
              settings.policy().usable(host).stream()
                  .map(address -> new InetSocketAddress(address, port))
                  .toList();
          if (targets.isEmpty()) {
            promise.failed(new UnknownHostException(host + " has no address that may be used"));
          } else {
            promise.succeeded(targets);
          }
        });
  }

  /** Adds none: a {@code Forwarded} header would tell the person from the agent again. */
  @Override
  protected void addProxyHeaders(Request from, org.eclipse.jetty.client.Request to) {}
}
