package dev.usher.handoff.internal.service;

import dev.usher.Registration;
import dev.usher.handoff.SessionSummary.State;
import dev.usher.handoff.internal.Listable;
import dev.usher.handoff.internal.Listable.Description;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.control.LeaseController;
import dev.usher.handoff.internal.roster.RosterEntry;
import dev.usher.handoff.internal.roster.RosterTable;
import dev.usher.handoff.internal.stored.SharedLease;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** The sessions and desktops that one node lists, which it keeps up to date in the store. */
final class NodeRoster {
  /** In a class of its own, since finding the host's name can take seconds. */
  private static final class Worker {
    static final String NAME = ManagementFactory.getRuntimeMXBean().getName();
  }

  /** One thing that is listed. */
  static final class Item {
    final Listable listable;
    final Description description;
    private final String unique = UUID.randomUUID().toString();
    private final long since = System.currentTimeMillis();
    private volatile Registration endWatch = () -> {};

    private Item(Listable listable, String id) {
      this.listable = listable;
      description = listable.describe().orElseGet(() -> new Description(id, null, null, null));
    }

    String key() {
      String folder = description.desktopFolder();
      return folder == null
          ? unique
          : DigestUtils.sha256Hex(Worker.NAME.replaceFirst("^\\d+", "") + folder);
    }
  }

  private final Map<Listable, Item> items = new ConcurrentHashMap<>();
  private final Map<SurfaceControl, LeaseController> controllers;
  private final RosterTable table;
  private final String node;
  private List<RosterEntry> saved = List.of();
  private long savedAt;
  private boolean closed;

  NodeRoster(RosterTable table, String node, Map<SurfaceControl, LeaseController> controllers) {
    this.table = table;
    this.node = node;
    this.controllers = controllers;
  }

  /** Lists a surface until it ends, and anything else until this closes. */
  void add(Listable listable, String id) {
    Item item = new Item(listable, id);
    if (items.putIfAbsent(listable, item) == null && listable instanceof SurfaceControl surface) {
      item.endWatch = surface.onClose(() -> items.remove(listable));
    }
  }

  void remove(SurfaceControl ended) {
    items.remove(ended);
  }

  boolean isEmpty() {
    return items.isEmpty();
  }

  /** What has this key. A desktop may be listed both as a bot and as one run of it. */
  List<Item> find(String key) {
    return items.values().stream().filter(item -> item.key().equals(key)).toList();
  }

  /** Writes the roster if it has changed, or if it is time to show that the node is alive. */
  synchronized void publish() {
    List<RosterEntry> now = closed ? List.of() : items.values().stream().map(this::entry).toList();
    boolean due = !now.isEmpty() && System.nanoTime() - savedAt > RosterTable.RENEWAL.toNanos();
    if (due || !now.equals(saved)) {
      table.save(node, now);
      saved = now;
      savedAt = System.nanoTime();
    }
  }

  synchronized void close() {
    closed = true;
    items.values().forEach(item -> item.endWatch.close());
    items.clear();
    publish();
  }

  private RosterEntry entry(Item item) {
    Optional<SurfaceControl> surface = item.listable.running();
    Optional<LeaseController> controller = surface.map(controllers::get);
    Optional<LeaseController.Open> open = controller.flatMap(LeaseController::open);
    State own =
        controller.map(each -> State.valueOf(each.lease().state().name())).orElse(State.AGENT);
    // The handoff and the lease change one after the other, and are shown only together.
    if (own == State.AGENT) {
      open = Optional.empty();
    }
    String run = surface.flatMap(SurfaceControl::sharedKey).orElse(null);
    Description description = item.description;
    return new RosterEntry(
        item.key(),
        description.name(),
        description.desktopFolder() != null,
        surface.isEmpty() ? State.STOPPED : open.isPresent() ? own : claimedElsewhere(run),
        node,
        Worker.NAME,
        item.since,
        run,
        description.account(),
        description.owner(),
        surface.flatMap(SurfaceControl::site).map(String::valueOf).orElse(null),
        open.map(each -> each.openHandoff().id).orElse(null),
        open.map(each -> each.openHandoff().request.instructions()).orElse(null),
        open.map(each -> each.link().expiresAt.toEpochMilli()).orElse(null));
  }

  /** The node that has the claim says more, unless it has died and left the desktop fenced. */
  private State claimedElsewhere(@Nullable String run) {
    if (run == null) {
      return State.AGENT;
    }
    SharedLease.Reading lease = new SharedLease(table.database(), table.tenant(), run).read();
    return lease.taken() ? State.HUMAN : lease.fenced() ? State.WAITING : State.AGENT;
  }
}
