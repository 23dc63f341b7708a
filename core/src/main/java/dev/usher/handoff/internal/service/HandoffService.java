package dev.usher.handoff.internal.service;

import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffRequest;
import dev.usher.handoff.LinkHost;
import dev.usher.handoff.Surface;
import dev.usher.handoff.WatchLink;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.Listable;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.admission.Admission;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.handoff.internal.admission.LinkAdmitters;
import dev.usher.handoff.internal.admission.UsedLink;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.control.LeaseController;
import dev.usher.handoff.internal.control.SoleClient;
import dev.usher.handoff.internal.lease.BackgroundTasks;
import dev.usher.handoff.internal.lease.HandoffEvents;
import dev.usher.handoff.internal.lease.HandoffSettings;
import dev.usher.handoff.internal.lease.OpenHandoff;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.handoff.internal.roster.NodeRequest.Reply;
import dev.usher.handoff.internal.roster.OwnerControls;
import dev.usher.handoff.internal.roster.OwnerPageTable;
import dev.usher.handoff.internal.roster.RosterEntry;
import dev.usher.handoff.internal.roster.RosterTable;
import dev.usher.handoff.internal.stored.HandoffTable;
import dev.usher.handoff.internal.stored.LeaseRecord;
import dev.usher.handoff.internal.stored.LinkDirectory;
import dev.usher.handoff.internal.stored.OutcomeDelivery;
import dev.usher.handoff.internal.stored.RemoteHandoffs;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Database;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The inside of a {@code HandoffClient}: one node, with a controller for each surface it has met.
 */
public final class HandoffService implements LinkAdmitter {
  final HandoffTable table;

  private final Map<SurfaceControl, LeaseController> controllers = new ConcurrentHashMap<>();
  private final HandoffSettings settings;
  private final HandoffEvents events;
  private final RemoteHandoffs outcomes;
  private final BackgroundTasks tasks;
  private final @Nullable OutcomeDelivery outcomeDelivery;
  private final URI publicUrl;
  private final LinkDirectory.@Nullable Address address;
  private final OwnerControls otherNodes;
  private final NodeRoster roster;
  private final NodeRequestHandler requests;
  private final OwnerPages ownerPages;
  private final Registration door;
  private boolean closed;
  private boolean draining;

  public HandoffService(LinkHost host, Database database, HandoffSettings settings) {
    LinkAdmitters lobby = HandoffAccess.admitters(host);
    this.settings = settings;
    events = new HandoffEvents(settings);
    publicUrl = host.publicUrl();
    URI nodeUrl = lobby.nodeUrl();
    address = nodeUrl == null ? null : new LinkDirectory.Address(nodeUrl, publicUrl);
    table = new HandoffTable(database, settings.tenant(), UUID.randomUUID().toString());
    outcomes = new RemoteHandoffs(table, events, settings.pace());
    tasks = new BackgroundTasks();
    var handler = settings.outcomeHandler();
    outcomeDelivery = handler == null ? null : new OutcomeDelivery(table, handler, tasks);
    RosterTable rosters = new RosterTable(database, settings.tenant());
    otherNodes = new OwnerControls(rosters, nodeUrl == null ? null : publicUrl);
    roster = new NodeRoster(rosters, table.node, controllers);
    Reply gateway = new Reply(null, publicUrl.toString(), nodeUrl != null);
    requests = new NodeRequestHandler(this, roster, gateway);
    ownerPages = new OwnerPages(new OwnerPageTable(database));
    BackgroundTasks.attempt(ownerPages::follow);
    door = lobby.add(this);
    tasks.every(settings.pace(), this::tick);
  }

  public Handoff takeover(Surface surface, HandoffRequest request) {
    LeaseController controller = controller(surface);
    Secret token = ViewerLink.newToken();
    LeaseController.Open open = SoleClient.link(controller, () -> controller.ask(request, token));
    tasks.once(roster, roster::publish);
    return invite(controller, open.openHandoff(), open.link(), token);
  }

  public void announce(Surface surface) {
    Listable listable = HandoffAccess.listable(surface);
    requireOwnTenant(listable, surface.id());
    roster.add(listable, surface.id());
    tasks.once(roster, roster::publish);
  }

  /** The tenant's sessions and desktops, with this node's as they are now. */
  public List<RosterEntry> entries() {
    roster.publish();
    return otherNodes.rosters().entries();
  }

  public Optional<URI> ownerPage() {
    return ownerPages.find(settings.tenant());
  }

  public WatchLink watch(Surface surface, boolean mayControl) {
    LeaseController controller = controller(surface);
    Secret token = ViewerLink.newToken();
    ViewerLink.Kind kind = mayControl ? ViewerLink.Kind.CONTROL : ViewerLink.Kind.WATCH;
    ViewerLink link =
        SoleClient.link(controller, () -> controller.watch(ViewerLink.digest(token), kind));
    return new Watching(url(token), link.expiresAt, () -> controller.unwatch(link));
  }

  public Handoff handoff(String id) {
    return own(id).orElseGet(() -> new StoredHandoff(table, outcomes, table.get(id)));
  }

  public Optional<Handoff> findHandoff(Surface surface) {
    return Optional.ofNullable(controllers.get(HandoffAccess.control(surface)))
        .flatMap(this::findHandoff);
  }

  @Override
  public Admission enter(Credentials credentials, Viewer viewer) {
    String digest = ViewerLink.digest(credentials.token());
    try {
      return controllers.values().stream()
          .filter(controller -> controller.linkRegistry.knows(digest))
          .findAny()
          .map(controller -> controller.enter(credentials, viewer))
          .orElse(ViewerRefusal.UNKNOWN);
    } catch (UsherException e) {
      return ViewerRefusal.UNAVAILABLE;
    }
  }

  @Override
  public Optional<UsedLink> recall(Secret token) {
    return new LinkDirectory(table.database).findUsed(token, settings.tenant()::equals);
  }

  public boolean drain(Duration limit) {
    synchronized (this) {
      draining = true;
    }
    long deadline = System.nanoTime() + limit.toNanos();
    for (LeaseController controller : controllers.values()) {
      Duration left = Duration.ofNanos(deadline - System.nanoTime());
      controller.open().ifPresent(open -> RemoteHandoffs.await(open.openHandoff().result, left));
    }
    return controllers.values().stream().allMatch(controller -> controller.open().isEmpty());
  }

  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    door.close();
    tasks.close();
    UsherException reason = clientClosed();
    for (LeaseController controller : controllers.values()) {
      controller.endWatch.close();
      BackgroundTasks.attempt(controller::shutDown);
      // With the store down, the outcome is left to whichever client finds this node silent.
      controller.open().ifPresent(open -> open.openHandoff().result.completeExceptionally(reason));
    }
    controllers.clear();
    ownerPages.close();
    BackgroundTasks.attempt(roster::close);
    outcomes.close(reason);
  }

  Handoff renew(LeaseController controller, OpenHandoff openHandoff) {
    Secret token = ViewerLink.newToken();
    return invite(controller, openHandoff, controller.renew(openHandoff, token), token);
  }

  private Handoff invite(
      LeaseController controller, OpenHandoff openHandoff, ViewerLink link, Secret token) {
    LinkDelivery.Letter letter =
        new LinkDelivery.Letter(
            openHandoff.id,
            url(token),
            openHandoff.request.instructions(),
            controller.surface.site(),
            link.expiresAt);
    LinkDelivery delivery = LinkDelivery.attempt(settings.notifiers(), letter, token);
    return new OwnHandoff(this, controller, openHandoff, link.expiresAt, delivery);
  }

  private Optional<Handoff> own(String id) {
    return controllers.values().stream()
        .flatMap(controller -> findHandoff(controller).stream())
        .filter(handoff -> handoff.id().equals(id))
        .findAny();
  }

  private Optional<Handoff> findHandoff(LeaseController controller) {
    return controller
        .open()
        .map(
            open ->
                new OwnHandoff(
                    this,
                    controller,
                    open.openHandoff(),
                    open.link().expiresAt,
                    LinkDelivery.DELIVERED));
  }

  private synchronized LeaseController controller(Surface surface) {
    if (closed) {
      throw clientClosed();
    }
    if (draining) {
      throw new UsherException(
          ErrorCode.CONFLICT, "This worker is shutting down and asks no one. Try on another.");
    }
    return controller(HandoffAccess.control(surface), surface.id());
  }

  private void requireOwnTenant(Listable listable, String id) {
    if (!listable.tenant().equals(settings.tenant())) {
      throw new UsherException(
          ErrorCode.NOT_FOUND,
          "Tenant %s has no session %s. Give the HandoffClient its SessionManager's tenant."
              .formatted(settings.tenant(), id));
    }
  }

  /** Also while draining, since the owner may then have handoffs to finish. */
  synchronized LeaseController controller(SurfaceControl control, String id) {
    if (closed) {
      throw clientClosed();
    }
    requireOwnTenant(control, id);
    LeaseController known = controllers.get(control);
    if (known != null) {
      return known;
    }
    LeaseRecord record = new LeaseRecord(table, control.sharedKey(), address);
    LeaseController controller = new LeaseController(id, control, settings, record, events);
    controllers.put(control, controller);
    roster.add(control, id);
    controller.endWatch =
        control.onClose(
            () -> {
              controller.markSurfaceEnded();
              tend(controller);
            });
    return controller;
  }

  private void tick() {
    controllers.values().stream().filter(LeaseController::isBusy).forEach(this::tend);
    tasks.once(outcomes, outcomes::sweep);
    tasks.once(roster, roster::publish);
    tasks.once(ownerPages, ownerPages::follow);
    if (!roster.isEmpty()) {
      tasks.once(requests, () -> requests.poll(tasks));
    }
    if (outcomeDelivery != null) {
      tasks.once(outcomeDelivery, () -> outcomeDelivery.sweep(id -> own(id).isPresent()));
    }
  }

  private void tend(LeaseController controller) {
    tasks.once(
        controller,
        () -> {
          boolean last = controller.hasSurfaceEnded();
          controller.catchUp();
          if (last) {
            controllers.remove(controller.surface, controller);
          } else if (controller.surface.sharedKey().isPresent()) {
            String run = controller.surface.sharedKey().get();
            controller.noteAskedElsewhere(RemoteAsk.find(otherNodes, run, table.node).orElse(null));
          }
        });
  }

  private Secret url(Secret token) {
    return ViewerLink.url(publicUrl, token);
  }

  private static UsherException clientClosed() {
    return new UsherException(ErrorCode.SESSION_CLOSED, "This HandoffClient has been closed.");
  }

  private record Watching(Secret link, Instant expiresAt, Runnable end) implements WatchLink {
    @Override
    public void close() {
      end.run();
    }
  }
}
