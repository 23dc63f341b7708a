package dev.usher.gateway.internal.owner;

import dev.usher.handoff.internal.lease.BackgroundTasks;
import dev.usher.handoff.internal.roster.OwnerPageTable;
import dev.usher.handoff.internal.roster.RosterTable;
import java.util.UUID;

/** Keeps this gateway in the store's list of those that serve an owner's page. */
final class OwnerPagePresence implements AutoCloseable {
  private final String id = UUID.randomUUID().toString();
  private final OwnerPageTable table;
  private final OwnerPageTable.Host host;
  private final BackgroundTasks tasks = new BackgroundTasks();
  private boolean closed;

  OwnerPagePresence(OwnerPageTable table, OwnerPageTable.Host host) {
    this.table = table;
    this.host = host;
    renew();
    tasks.every(RosterTable.RENEWAL, this::renew);
  }

  private synchronized void renew() {
    if (!closed) {
      table.save(id, host);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    tasks.close();
    BackgroundTasks.attempt(() -> table.remove(id, host));
  }
}
