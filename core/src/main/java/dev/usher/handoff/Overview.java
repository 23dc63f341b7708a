package dev.usher.handoff;

import dev.usher.handoff.internal.roster.RosterEntry;
import dev.usher.handoff.internal.roster.RosterTable;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import java.util.List;

/**
 * What is live for one tenant at one moment, in every process on a store: the lists that the
 * owner's page shows. Immutable.
 *
 * <p>It has what each {@link HandoffClient} has {@linkplain HandoffClient#announce announced} or
 * made a link for. Another process's change shows within about a second, and what a killed process
 * had is listed for 20 seconds more.
 */
public final class Overview {
  private final List<RosterEntry> entries;

  Overview(List<RosterEntry> entries) {
    this.entries = entries;
  }

  /**
   * Reads a tenant's lists, such as those of {@link Store#DEFAULT_TENANT}. No gateway is needed.
   *
   * @throws dev.usher.UsherException {@code store_unavailable}
   */
  public static Overview read(Store store, String tenant) {
    return new Overview(new RosterTable(Database.of(store), tenant).entries());
  }

  /** Sessions and desktops, with those that wait for a person first. */
  public List<SessionSummary> sessions() {
    return entries.stream().map(SessionSummary::new).toList();
  }

  /** The open handoffs, in the same order. */
  public List<HandoffSummary> handoffs() {
    return entries.stream()
        .filter(each -> each.handoff() != null)
        .map(HandoffSummary::new)
        .toList();
  }
}
