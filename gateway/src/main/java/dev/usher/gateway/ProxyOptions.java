package dev.usher.gateway;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.gateway.internal.WebServer;
import dev.usher.gateway.internal.proxy.AddressPolicy;
import dev.usher.gateway.internal.proxy.ProxySettings;
import dev.usher.net.ProxyServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Settings for the relay's HTTP proxy, through which a person and their agent reach a site from one
 * address. Each pairing reaches only the hosts that its person approved. Immutable.
 */
public final class ProxyOptions {
  private static final int USUAL_PORT = 8741;

  private final ProxySettings settings;

  private ProxyOptions(ProxySettings settings) {
    this.settings = settings;
  }

  /** Starts from a proxy on loopback that connects to public addresses only. */
  public static Builder builder() {
    return new Builder();
  }

  ProxySettings settings(boolean relayIsLocal) {
    boolean local = relayIsLocal && WebServer.isLoopback(settings.listenOn().getHostString());
    if (!local && settings.publicAddress() == null) {
      throw invalid(
          "A proxy that serves other machines needs its public address, such as"
              + " http://relay.example.com:8741.");
    }
    return settings;
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }

  /** Collects the settings. A wrong value fails at once with {@code invalid_config}. */
  public static final class Builder {
    private final List<Predicate<InetAddress>> allowed = new ArrayList<>();
    private String address = "127.0.0.1";
    private @Nullable Integer port;
    private @Nullable URI publicAddress;
    private @Nullable InetAddress source;

    private Builder() {}

    /** The port to listen on; 0 picks a free one. By default the public address's, else 8741. */
    public Builder port(int port) {
      if (port < 0 || port > 65_535) {
        throw invalid("The proxy's port must be from 0 to 65535, not " + port + ".");
      }
      this.port = port;
      return this;
    }

    /** The address to listen on; 127.0.0.1 by default. */
    public Builder bindAddress(String address) {
      if (address.isBlank()) {
        throw invalid("The proxy's address is empty. Give one such as 127.0.0.1.");
      }
      this.address = address;
      return this;
    }

    /** Where people and agents reach it, as {@code http://host:port}. */
    public Builder publicAddress(String address) {
      URI parsed = ProxyServer.of(address).address();
      if (!parsed.getScheme().equals("http")) {
        throw invalid("The proxy's public address is http://host:port.");
      }
      publicAddress = parsed;
      return this;
    }

    /** Also lets it connect to an address or range that is not public, such as 10.0.0.0/8. */
    public Builder unsafeAllowRange(String range) {
      allowed.add(AddressPolicy.range(range));
      return this;
    }

    /** The local address that it connects from, on a machine that has several. */
    public Builder sourceAddress(InetAddress source) {
      this.source = source;
      return this;
    }

    /** The settings. */
    public ProxyOptions build() {
      int usual = publicAddress != null ? publicAddress.getPort() : USUAL_PORT;
      return new ProxyOptions(
          new ProxySettings(
              InetSocketAddress.createUnresolved(address, port != null ? port : usual),
              publicAddress,
              source,
              new AddressPolicy(allowed, InetAddress::getAllByName)));
    }
  }
}
