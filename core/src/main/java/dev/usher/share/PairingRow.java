package dev.usher.share;

import dev.usher.net.ProxyServer;
import dev.usher.share.internal.Channel;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A pairing as the store keeps it. */
record PairingRow(
    String label,
    boolean isDefault,
    Instant pairedAt,
    String agentName,
    RelayClient access,
    Channel channel,
    @Nullable ProxyServer proxy) {
  String id() {
    return channel.pairing();
  }

  PairingRow withProxy(ProxyServer used) {
    return new PairingRow(label, isDefault, pairedAt, agentName, access, channel, used);
  }
}
