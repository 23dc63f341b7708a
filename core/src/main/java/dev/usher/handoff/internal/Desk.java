package dev.usher.handoff.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffRequest;
import dev.usher.handoff.LinkHost;
import dev.usher.handoff.Surface;
import dev.usher.handoff.WatchLink;
import dev.usher.handoff.internal.door.Admission;
import dev.usher.handoff.internal.door.Door;
import dev.usher.handoff.internal.door.Lobby;
import dev.usher.handoff.internal.door.Refusal;
import dev.usher.handoff.internal.door.Viewer;
import dev.usher.internal.Registration;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Database;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The inside of a {@code HandoffClient}: one node, with a stage for each surface it has met. */
public final class Desk implements Door {
  final HandoffTable table;

  private final Map<SurfaceControl, Stage> stages = new ConcurrentHashMap<>();
  private final Settings settings;
  private final Journal journal;
  private final Outcomes outcomes;
  private final Chores chores;
  private final @Nullable Courier courier;
  private final URI publicUrl;
  private final @Nullable URI nodeUrl;
  private final Registration door;
  private boolean closed;
  private boolean draining;

  public Desk(LinkHost host, Database database, Settings settings) {
    Lobby lobby = Wirings.reveal(host.wiring(), Lobby.class);
    this.settings = settings;
    journal = new Journal(settings);
    publicUrl = host.publicUrl();
    nodeUrl = lobby.nodeUrl();
    table = new HandoffTable(database, settings.tenant(), UUID.randomUUID().toString());
    outcomes = new Outcomes(table, journal, settings.pace());
    chores = new Chores();
    var handler = settings.outcomeHandler();
    courier = handler == null ? null : new Courier(table, handler, chores);
    door = lobby.add(this);
    chores.every(settings.pace(), this::tick);
  }

  public Handoff takeover(Surface surface, HandoffRequest request) {
    Stage stage = stage(surface);
    Secret token = Link.newToken();
    Stage.Open open = SoleClient.link(stage, () -> stage.ask(request, token));
    return invite(stage, open.errand(), open.link(), token);
  }

  public WatchLink watch(Surface surface, boolean mayControl) {
    Stage stage = stage(surface);
    Secret token = Link.newToken();
    Link link = SoleClient.link(stage, () -> stage.watch(token, mayControl));
    return new Watching(url(token), link.expiresAt, () -> stage.unwatch(link));
  }

  public Handoff handoff(String id) {
    return own(id).orElseGet(() -> new StoredHandoff(table, outcomes, table.get(id)));
  }

  public Optional<Handoff> findHandoff(Surface surface) {
    return Optional.ofNullable(stages.get(Wirings.reveal(surface.wiring(), SurfaceControl.class)))
        .flatMap(this::findHandoff);
  }

  @Override
  public Admission enter(Credentials credentials, Viewer viewer) {
    String digest = Link.digest(credentials.token());
    try {
      return stages.values().stream()
          .filter(stage -> stage.doorkeeper.knows(digest))
          .findAny()
          .map(stage -> stage.enter(credentials, viewer))
          .orElse(Refusal.UNKNOWN);
    } catch (UsherException e) {
      return Refusal.UNAVAILABLE;
    }
  }

  public boolean drain(Duration limit) {
    synchronized (this) {
      draining = true;
    }
    long deadline = System.nanoTime() + limit.toNanos();
    for (Stage stage : stages.values()) {
      Duration left = Duration.ofNanos(deadline - System.nanoTime());
      stage.open().ifPresent(open -> Outcomes.await(open.errand().result, left));
    }
    return stages.values().stream().allMatch(stage -> stage.open().isEmpty());
  }

  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    door.close();
    chores.close();
    UsherException reason = clientClosed();
    for (Stage stage : stages.values()) {
      stage.endWatch.close();
      Chores.attempt(stage::shutDown);
      // With the store down, the outcome is left to whichever client finds this node silent.
      stage.open().ifPresent(open -> open.errand().result.completeExceptionally(reason));
    }
    stages.clear();
    outcomes.close(reason);
  }

  Handoff renew(Stage stage, Errand errand) {
    Secret token = Link.newToken();
    return invite(stage, errand, stage.renew(errand, token), token);
  }

  private Handoff invite(Stage stage, Errand errand, Link link, Secret token) {
    Delivery.Letter letter =
        new Delivery.Letter(
            errand.id,
            url(token),
            errand.request.instructions(),
            stage.surface.site(),
            link.expiresAt);
    Delivery delivery = Delivery.attempt(settings.notifiers(), letter, token);
    return new OwnHandoff(this, stage, errand, link.expiresAt, delivery);
  }

  private Optional<Handoff> own(String id) {
    return stages.values().stream()
        .flatMap(stage -> findHandoff(stage).stream())
        .filter(handoff -> handoff.id().equals(id))
        .findAny();
  }

  private Optional<Handoff> findHandoff(Stage stage) {
    return stage
        .open()
        .map(
            open ->
                new OwnHandoff(
                    this, stage, open.errand(), open.link().expiresAt, Delivery.DELIVERED));
  }

  private synchronized Stage stage(Surface surface) {
    if (closed) {
      throw clientClosed();
    }
    if (draining) {
      throw new UsherException(
          ErrorCode.CONFLICT, "This worker is shutting down and asks no one. Try on another.");
    }
    SurfaceControl control = Wirings.reveal(surface.wiring(), SurfaceControl.class);
    if (!control.tenant().equals(settings.tenant())) {
      throw new UsherException(
          ErrorCode.NOT_FOUND,
          "Tenant %s has no session %s. Give the HandoffClient its SessionManager's tenant."
              .formatted(settings.tenant(), surface.id()));
    }
    Stage known = stages.get(control);
    if (known != null) {
      return known;
    }
    LeaseRecord record = new LeaseRecord(table, control.sharedKey(), nodeUrl);
    Stage stage = new Stage(surface.id(), control, settings, record, journal);
    stages.put(control, stage);
    stage.endWatch =
        control.onClose(
            () -> {
              stage.markSurfaceEnded();
              tend(stage);
            });
    return stage;
  }

  private void tick() {
    stages.values().stream().filter(Stage::isBusy).forEach(this::tend);
    chores.once(outcomes, outcomes::sweep);
    if (courier != null) {
      chores.once(courier, () -> courier.sweep(id -> own(id).isPresent()));
    }
  }

  private void tend(Stage stage) {
    chores.once(
        stage,
        () -> {
          boolean last = stage.hasSurfaceEnded();
          stage.catchUp();
          if (last) {
            stages.remove(stage.surface, stage);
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
