package dev.usher.handoff.internal.service;

import dev.usher.Registration;
import dev.usher.handoff.internal.OwnGateways;
import dev.usher.handoff.internal.roster.OwnerPageTable;
import dev.usher.net.Origin;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One node's knowledge of the store's owner's pages, each of which it closes to its sessions. */
final class OwnerPages {
  private final Map<URI, Registration> blocked = new HashMap<>();
  private final OwnerPageTable table;
  private boolean closed;

  OwnerPages(OwnerPageTable table) {
    this.table = table;
  }

  Optional<URI> find(String tenant) {
    return follow().stream()
        .filter(host -> host.tenant().equals(tenant))
        .map(OwnerPageTable.Host::page)
        .findFirst();
  }

  List<OwnerPageTable.Host> follow() {
    List<OwnerPageTable.Host> live = table.live();
    block(live.stream().map(OwnerPageTable.Host::gateway).toList());
    return live;
  }

  synchronized void close() {
    block(List.of());
    closed = true;
  }

  private synchronized void block(List<URI> gateways) {
    if (!closed) {
      gateways.forEach(gateway -> blocked.computeIfAbsent(gateway, OwnerPages::closeToSessions));
      blocked.forEach(
          (gateway, block) -> {
            if (!gateways.contains(gateway)) {
              block.close();
            }
          });
      blocked.keySet().retainAll(gateways);
    }
  }

  /** Only a loopback URL tells a port of this machine. The page works under no other name. */
  private static Registration closeToSessions(URI gateway) {
    Origin origin = Origin.of(gateway);
    return OwnGateways.add(gateway, origin.isLoopback() ? origin.port() : 0);
  }
}
