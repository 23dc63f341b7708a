package dev.usher.share.internal.stored;

import dev.usher.net.ProxyServer;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.relay.RelayClient;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A pairing as the store keeps it. */
public record PairingRow(
    String label,
    boolean isDefault,
    Instant pairedAt,
    String agentName,
    RelayClient access,
    Channel channel,
    @Nullable ProxyServer proxy) {
  public String id() {
    return channel.pairing();
  }

  public PairingRow withProxy(ProxyServer used) {
    return new PairingRow(label, isDefault, pairedAt, agentName, access, channel, used);
  }
}
