package dev.usher.gateway;

import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.gateway.internal.HealthCheck;
import dev.usher.gateway.internal.ServerCertificate;
import dev.usher.gateway.internal.WebServer;
import dev.usher.gateway.internal.owner.OwnerPage;
import dev.usher.gateway.internal.relay.Relay;
import dev.usher.gateway.internal.takeover.NoVncFiles;
import dev.usher.gateway.internal.takeover.PageFiles;
import dev.usher.gateway.internal.takeover.Peers;
import dev.usher.gateway.internal.takeover.SocketEntrance;
import dev.usher.handoff.LinkHost;
import dev.usher.handoff.Wiring;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.OwnGateways;
import dev.usher.handoff.internal.admission.LinkAdmitters;
import dev.usher.handoff.internal.stored.LinkDirectory;
import dev.usher.internal.Library;
import dev.usher.net.Origin;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The web server that a person's link leads to. By default it speaks plain HTTP on loopback. To
 * reach it from a phone, give it a {@linkplain Builder#tls certificate}, or put a reverse proxy or
 * tunnel with TLS in front and give that URL as the public URL. Several {@code HandoffClient}s, of
 * any tenants, may share one gateway. Thread-safe.
 */
public final class Gateway implements LinkHost, AutoCloseable {
  private static final int PORT_BEHIND_PROXY = 8740;

  private final LinkAdmitters lobby;
  private final HealthCheck health;
  private final WebServer server;
  private final Registration blockedInSessions;
  private final @Nullable Relay relay;
  private final @Nullable OwnerPage ownerPage;

  private Gateway(Builder builder) {
    server =
        new WebServer(
            builder.address, builder.portOrDefault(), builder.publicUrl, builder.certificate);
    try {
      relay = builder.relay == null ? null : builder.relay.mountOn(server);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
    blockedInSessions = OwnGateways.add(server.publicUrl(), server.port());
    Peers peers = null;
    URI nodeUrl = null;
    if (builder.cluster != null) {
      nodeUrl = builder.nodeUrl != null ? builder.nodeUrl : server.ownUrl();
      peers = new Peers(new LinkDirectory(Database.of(builder.cluster)), nodeUrl, publicUrl());
    }
    lobby = new LinkAdmitters(nodeUrl);
    health = new HealthCheck(server, builder.cluster);
    server.mount(health);
    server.mount(new PageFiles(server));
    server.mount(new NoVncFiles(server));
    server.mount(new SocketEntrance(server, lobby, peers));
    try {
      OwnerPageOptions owner = builder.ownerPage;
      ownerPage = owner == null ? null : new OwnerPage(server, owner.settings(builder.cluster));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Starts building a gateway. */
  public static Builder builder() {
    Library.require(Library.JETTY);
    return new Builder();
  }

  @Override
  public URI publicUrl() {
    return server.publicUrl();
  }

  /** The port that it listens on. */
  public int port() {
    return server.port();
  }

  /** Where the relay's proxy is reached, as {@code http://host:port}, if it runs one. */
  public Optional<URI> proxyAddress() {
    return Optional.ofNullable(relay).flatMap(Relay::proxyAddress);
  }

  /** The address of the owner's page, if this gateway serves it. */
  public Optional<URI> ownerPage() {
    return Optional.ofNullable(ownerPage).map(OwnerPage::address);
  }

  @Override
  public Wiring wiring() {
    return HandoffAccess.wiring(lobby);
  }

  /**
   * Has {@code GET /readyz} fail from now on, so that a load balancer stops choosing this gateway.
   * It goes on serving whoever reaches it, other gateways included.
   */
  public void drain() {
    health.drain();
  }

  /** Stops listening and disconnects everyone. A fenced agent stays fenced. */
  @Override
  public void close() {
    if (ownerPage != null) {
      ownerPage.close();
    }
    server.close();
    blockedInSessions.close();
    if (relay != null) {
      relay.close();
    }
  }

  /** Settings for a {@link Gateway}. A wrong value fails at once with {@code invalid_config}. */
  public static final class Builder {
    private String address = "127.0.0.1";
    private @Nullable Integer port;
    private @Nullable URI publicUrl;
    private @Nullable RelayOptions relay;
    private @Nullable OwnerPageOptions ownerPage;
    private @Nullable Store cluster;
    private @Nullable URI nodeUrl;
    private @Nullable ServerCertificate certificate;

    private Builder() {}

    /**
     * Where a person reaches the gateway: https unless it is loopback, with no user name, query or
     * fragment. It may have a path prefix. The default is the loopback address it listens on.
     */
    public Builder publicUrl(URI url) {
      Optional<Origin> origin = Origin.parse(url.toString()).filter(Origin::isSecure);
      if (origin.isEmpty() || url.getRawAuthority() == null) {
        throw invalid("The public URL must be https, or http on loopback.");
      }
      if (url.getRawAuthority().contains("@")
          || url.getRawQuery() != null
          || url.getRawFragment() != null) {
        throw invalid("The public URL must have no user name, query or fragment.");
      }
      if (!url.getRawPath().matches("[\\w./~-]*")) {
        throw invalid("The public URL's path may have only letters, digits and - . _ ~ /");
      }
      publicUrl = URI.create(origin.get() + url.getRawPath() + "/").normalize();
      return this;
    }

    /** As {@link #publicUrl(URI)}. */
    public Builder publicUrl(String url) {
      try {
        return publicUrl(URI.create(url));
      } catch (IllegalArgumentException e) {
        // Neither the text nor the cause is passed on: a URL may carry a password.
        throw invalid("The public URL is not a URL. Give one such as https://usher.example.com.");
      }
    }

    /**
     * The port to listen on; 0 picks a free one. The default is the port of a public URL that the
     * gateway serves itself, 8740 behind a proxy's https one, and a free port if there is no public
     * URL.
     */
    public Builder port(int port) {
      if (port < 0 || port > 65_535) {
        throw invalid("The gateway's port must be from 0 to 65535, not " + port + ".");
      }
      this.port = port;
      return this;
    }

    /**
     * The address to listen on; 127.0.0.1 by default. Any address beyond loopback needs {@link
     * #tls}, or a public URL and a network that you trust between the reverse proxy and the
     * gateway.
     */
    public Builder bindAddress(String address) {
      if (address.isBlank()) {
        throw invalid("The gateway's address is empty. Give one such as 127.0.0.1.");
      }
      this.address = address;
      return this;
    }

    /**
     * Serves https itself. Without a public URL, its address is the certificate's one name and the
     * port. Renewed files are taken up within a minute.
     *
     * @param certificate a PEM file with the server's certificate, then its issuers'
     * @param key a PEM file, which may be the same, with the RSA or EC key and no passphrase
     */
    public Builder tls(Path certificate, Path key) {
      this.certificate = new ServerCertificate(certificate, key);
      return this;
    }

    /** Also runs the relay that carries shared logins. A gateway has none unless asked. */
    public Builder relay(RelayOptions relay) {
      this.relay = relay;
      return this;
    }

    /**
     * Also serves the owner's page, at {@code owner} below the public URL. A gateway has none
     * unless asked. In a {@link #cluster} the owner reaches every worker's sessions through this
     * gateway; otherwise they are sent on to the worker's own.
     */
    public Builder ownerPage(OwnerPageOptions ownerPage) {
      this.ownerPage = ownerPage;
      return this;
    }

    /**
     * Joins the other gateways that have this store and the same public URL. Each then serves any
     * link, by passing its socket on to the gateway of the process that owns the session.
     */
    public Builder cluster(Store store) {
      cluster = store;
      return this;
    }

    /**
     * Where the other gateways of a {@link #cluster} reach this one. The default is the address and
     * port that it listens on or, with {@link #tls}, a plain port on loopback. What a person types
     * travels this way, so use https unless the network is one that you trust.
     */
    public Builder nodeUrl(URI url) {
      Optional<Origin> origin = Origin.parse(url.toString());
      if (origin.isEmpty()
          || url.getRawAuthority() == null
          || url.getRawAuthority().contains("@")
          || url.getRawPath().length() > 1) {
        throw invalid("A node's URL is a scheme, host and port, such as http://worker-1:8740.");
      }
      nodeUrl = URI.create(origin.get().toString());
      return this;
    }

    /**
     * Starts the gateway.
     *
     * @throws UsherException {@code invalid_config} if it cannot listen
     */
    public Gateway start() {
      if (certificate != null && publicUrl != null && publicUrl.getScheme().equals("http")) {
        throw invalid("The public URL of a gateway with a certificate must be https.");
      }
      if (publicUrl == null && certificate == null && !WebServer.isLoopback(address)) {
        throw invalid(
            "A gateway that listens on "
                + address
                + " needs a certificate, or an https public URL.");
      }
      if (nodeUrl != null && cluster == null) {
        throw invalid("A node's URL is for a cluster. Call cluster(store) too.");
      }
      return new Gateway(this);
    }

    private int portOrDefault() {
      if (port != null) {
        return port;
      }
      if (publicUrl == null) {
        return 0;
      }
      Origin origin = Origin.of(publicUrl);
      return certificate != null || origin.scheme().equals("http")
          ? origin.port()
          : PORT_BEHIND_PROXY;
    }

    private static UsherException invalid(String message) {
      return new UsherException(ErrorCode.INVALID_CONFIG, message);
    }
  }
}
