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
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.admission.Admission;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.handoff.internal.admission.LinkAdmitters;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.control.LeaseController;
import dev.usher.handoff.internal.control.SoleClient;
import dev.usher.handoff.internal.lease.BackgroundTasks;
import dev.usher.handoff.internal.lease.HandoffEvents;
import dev.usher.handoff.internal.lease.HandoffSettings;
import dev.usher.handoff.internal.lease.OpenHandoff;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.handoff.internal.stored.HandoffTable;
import dev.usher.handoff.internal.stored.LeaseRecord;
import dev.usher.handoff.internal.stored.OutcomeDelivery;
import dev.usher.handoff.internal.stored.RemoteHandoffs;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Database;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.Credentials;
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
  private final @Nullable URI nodeUrl;
  private final Registration door;
  private boolean closed;
  private boolean draining;

  public HandoffService(LinkHost host, Database database, HandoffSettings settings) {
    LinkAdmitters lobby = HandoffAccess.admitters(host);
    this.settings = settings;
    events = new HandoffEvents(settings);
    publicUrl = host.publicUrl();
    nodeUrl = lobby.nodeUrl();
    table = new HandoffTable(database, settings.tenant(), UUID.randomUUID().toString());
    outcomes = new RemoteHandoffs(table, events, settings.pace());
    tasks = new BackgroundTasks();
    var handler = settings.outcomeHandler();
    outcomeDelivery = handler == null ? null : new OutcomeDelivery(table, handler, tasks);
    door = lobby.add(this);
    tasks.every(settings.pace(), this::tick);
  }

  public Handoff takeover(Surface surface, HandoffRequest request) {
    LeaseController controller = controller(surface);
    Secret token = ViewerLink.newToken();
    LeaseController.Open open = SoleClient.link(controller, () -> controller.ask(request, token));
    return invite(controller, open.openHandoff(), open.link(), token);
  }

  public WatchLink watch(Surface surface, boolean mayControl) {
    LeaseController controller = controller(surface);
    Secret token = ViewerLink.newToken();
    ViewerLink link = SoleClient.link(controller, () -> controller.watch(token, mayControl));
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
    SurfaceControl control = HandoffAccess.control(surface);
    if (!control.tenant().equals(settings.tenant())) {
      throw new UsherException(
          ErrorCode.NOT_FOUND,
          "Tenant %s has no session %s. Give the HandoffClient its SessionManager's tenant."
              .formatted(settings.tenant(), surface.id()));
    }
    LeaseController known = controllers.get(control);
    if (known != null) {
      return known;
    }
    LeaseRecord record = new LeaseRecord(table, control.sharedKey(), nodeUrl);
    LeaseController controller =
        new LeaseController(surface.id(), control, settings, record, events);
    controllers.put(control, controller);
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
          }
        });
  }

  private Secret url(Secret token) {
    return Secret.of(publicUrl + PAGE + "#" + token.reveal());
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
