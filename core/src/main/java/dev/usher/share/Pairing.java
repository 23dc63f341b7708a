package dev.usher.share;

import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.share.internal.stored.PairingRow;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A browser that this agent may ask for logins, as it stood when it was listed. Immutable. */
public final class Pairing {
  private final PairingRow row;
  private final List<Origin> proxiedOrigins;

  Pairing(PairingRow row, List<Origin> proxiedOrigins) {
    this.row = row;
    this.proxiedOrigins = List.copyOf(proxiedOrigins);
  }

  /** The id that the relay gave it. */
  public String id() {
    return row.id();
  }

  /** The agent's own name for the browser, unique within the tenant. */
  public String label() {
    return row.label();
  }

  /** The name under which the agent introduced itself to the person. */
  public String agentName() {
    return row.agentName();
  }

  /** The relay that carries its messages. */
  public URI relay() {
    return row.access().relay();
  }

  /** The twelve digits that the extension shows beside the agent's name. */
  public String fingerprint() {
    return row.channel().fingerprint();
  }

  /** When the person confirmed it. */
  public Instant pairedAt() {
    return row.pairedAt();
  }

  /** Whether an ask that names no pairing goes to this one. */
  public boolean isDefault() {
    return row.isDefault();
  }

  /** The relay's proxy with this pairing's credentials, once a login has gone through it. */
  public Optional<ProxyServer> proxy() {
    return Optional.ofNullable(row.proxy());
  }

  /** The origins whose next request goes through the proxy, because a login for them failed. */
  public List<Origin> proxiedOrigins() {
    return proxiedOrigins;
  }

  @Override
  public String toString() {
    return "Pairing[" + label() + " through " + relay() + "]";
  }
}
