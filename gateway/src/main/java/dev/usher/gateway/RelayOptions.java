package dev.usher.gateway;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.gateway.internal.WebServer;
import dev.usher.gateway.internal.relay.Relay;
import dev.usher.gateway.internal.relay.RelayRoutes;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import org.jspecify.annotations.Nullable;

/** Settings for the relay that carries shared logins between browsers and agents. Immutable. */
public final class RelayOptions {
  private final @Nullable Store store;
  private final String tenant;
  private final @Nullable Secret key;
  private final @Nullable ProxyOptions proxy;

  private RelayOptions(Builder from) {
    store = from.store;
    tenant = from.tenant;
    key = from.key;
    proxy = from.proxy;
  }

  /** Starts from a relay on the standard store, with no key and no proxy. */
  public static Builder builder() {
    return new Builder();
  }

  Relay mountOn(WebServer server) {
    boolean local = Origin.of(server.publicUrl()).isLoopback();
    if (proxy != null && key == null && !local) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "Anyone who can reach this relay could pair with themselves and use its proxy."
              + " Give the relay a key (USHER_RELAY_KEY), or run it without the proxy.");
    }
    Database database = Database.of(store != null ? store : Store.standard());
    Relay relay = new Relay(database, tenant, proxy == null ? null : proxy.settings(local));
    server.mount(new RelayRoutes(server, relay, key));
    return relay;
  }

  /** Collects the settings. */
  public static final class Builder {
    private @Nullable Store store;
    private String tenant = Store.DEFAULT_TENANT;
    private @Nullable Secret key;
    private @Nullable ProxyOptions proxy;

    private Builder() {}

    /** Where pairings and queued messages are kept. The gateway does not close it. */
    public Builder store(Store store) {
      this.store = store;
      return this;
    }

    /** The tenant of the relay's own rows. Agents of any tenant may use the relay. */
    public Builder tenant(String tenant) {
      this.tenant = tenant;
      return this;
    }

    /**
     * Lets only agents that know this key begin a pairing. People never need it.
     *
     * @throws UsherException {@code invalid_config} unless it is 16 or more visible ASCII
     *     characters
     */
    public Builder key(Secret key) {
      if (!key.reveal().matches("[!-~]{16,}")) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG,
            "A relay's key must be at least 16 ASCII characters, with no space.");
      }
      this.key = key;
      return this;
    }

    /** Runs the proxy for sites that tie a login to an address. Beyond loopback it needs a key. */
    public Builder proxy(ProxyOptions proxy) {
      this.proxy = proxy;
      return this;
    }

    /** The settings. */
    public RelayOptions build() {
      return new RelayOptions(this);
    }
  }
}
