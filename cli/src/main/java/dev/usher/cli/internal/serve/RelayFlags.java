package dev.usher.cli.internal.serve;

import dev.usher.cli.internal.Invocation;
import dev.usher.gateway.ProxyOptions;
import dev.usher.gateway.RelayOptions;
import dev.usher.internal.Home;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code usher serve} for the share relay's proxy. */
final class RelayFlags {
  @Option(
      names = "--proxy-port",
      paramLabel = "N",
      description =
          "The proxy's port; by default that of --proxy-url, else the gateway's plus one.")
  @Nullable Integer port;

  @Option(
      names = "--proxy-url",
      paramLabel = "URL",
      description = "Where other machines reach the proxy: http://host:port. Set USHER_RELAY_KEY.")
  @Nullable String url;

  @Option(names = "--proxy-bind", paramLabel = "ADDRESS", description = "127.0.0.1 by default.")
  @Nullable String address;

  @Option(
      names = "--proxy-allow",
      paramLabel = "RANGE",
      split = ",",
      description = "Addresses that are not public but may be reached, such as 10.0.0.0/8.")
  List<String> allowed = new ArrayList<>();

  @Option(names = "--proxy-source", paramLabel = "ADDRESS", description = "Connect from this one.")
  @Nullable InetAddress source;

  @Option(names = "--no-proxy", description = "Run no proxy.")
  boolean off;

  /**
   * A relay with a public URL or a certificate runs a proxy only if one of these options asks for
   * it.
   */
  RelayOptions options(Invocation usher, int gatewayPort, boolean isPublic) {
    RelayOptions.Builder relay = RelayOptions.builder().store(usher.store()).tenant(usher.tenant());
    Home.variable("USHER_RELAY_KEY").map(Secret::of).ifPresent(relay::key);
    boolean asked =
        port != null || url != null || address != null || source != null || !allowed.isEmpty();
    if (!off && (asked || !isPublic)) {
      relay.proxy(proxy(gatewayPort));
    }
    return relay.build();
  }

  private ProxyOptions proxy(int gatewayPort) {
    ProxyOptions.Builder proxy = ProxyOptions.builder();
    if (port != null) {
      proxy.port(port);
    } else if (url == null) {
      proxy.port(portAfter(gatewayPort));
    }
    Optional.ofNullable(url).ifPresent(proxy::publicAddress);
    Optional.ofNullable(address).ifPresent(proxy::bindAddress);
    Optional.ofNullable(source).ifPresent(proxy::sourceAddress);
    allowed.forEach(proxy::unsafeAllowRange);
    return proxy.build();
  }

  /** The same at each start if it can be, but a port that no one named must not stop the relay. */
  private static int portAfter(int gatewayPort) {
    if (gatewayPort == 0) {
      return 0;
    }
    try (ServerSocket next =
        new ServerSocket(gatewayPort + 1, 1, InetAddress.getLoopbackAddress())) {
      return next.getLocalPort();
    } catch (IOException | IllegalArgumentException e) {
      return 0;
    }
  }
}
