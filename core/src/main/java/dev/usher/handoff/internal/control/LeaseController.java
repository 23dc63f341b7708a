package dev.usher.handoff.internal.control;

import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffRequest;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.admission.Admission;
import dev.usher.handoff.internal.admission.LeaseStatus;
import dev.usher.handoff.internal.admission.LinkAdmitter.Credentials;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.lease.BackgroundTasks;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.HandoffEvents;
import dev.usher.handoff.internal.lease.HandoffOutcome;
import dev.usher.handoff.internal.lease.HandoffSettings;
import dev.usher.handoff.internal.lease.Lease;
import dev.usher.handoff.internal.lease.Lease.Move;
import dev.usher.handoff.internal.lease.OpenHandoff;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.handoff.internal.stored.LeaseRecord;
import dev.usher.handoff.internal.stored.RemoteHandoffs;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the lease of one surface, in the process that owns it.
 *
 * <p>The order of steps is the safety argument. Towards a person: record, fence, then open the
 * gate. Towards the agent: shut the gate, record, then lift the fence. So a store that is down
 * stops a change where it stands. Only a connection that drops or returns is recorded late, since
 * the agent is fenced either way.
 */
public final class LeaseController {
  private static final HandoffRequest UNASKED =
      HandoffRequest.of("Nothing. Someone who was watching took over.");

  /** An open handoff and the link that it was last offered by, which is its own unless unasked. */
  public record Open(OpenHandoff openHandoff, ViewerLink link, boolean ownsLink) {}

  public final String surfaceId;
  public final SurfaceControl surface;
  final SurfaceViewers viewers;
  public final LinkRegistry linkRegistry = new LinkRegistry();

  /** The client's watch for the surface's end, which for a desktop is a thread. */
  public volatile Registration endWatch = () -> {};

  private final HandoffSettings settings;
  private final LeaseRecord record;
  private final HandoffEvents events;

  private volatile Lease lease = Lease.FIRST;
  private volatile @Nullable Open open;
  private volatile @Nullable AskedElsewhere askedElsewhere;
  private volatile boolean surfaceEnded;

  /** Whether the store may hold a handoff that never began, which would keep a desktop fenced. */
  private volatile boolean falseStart;

  private volatile boolean retired;
  private Ending whyEnded = Ending.SESSION_ENDED;
  private Instant now = Instant.EPOCH;
  private Instant lastActive = Instant.EPOCH;

  public LeaseController(
      String id,
      SurfaceControl surface,
      HandoffSettings settings,
      LeaseRecord record,
      HandoffEvents events) {
    this.surfaceId = id;
    this.surface = surface;
    this.settings = settings;
    this.record = record;
    this.events = events;
    this.viewers = new SurfaceViewers(surface);
  }

  public Optional<Open> open() {
    return Optional.ofNullable(open);
  }

  public Lease lease() {
    return lease;
  }

  Optional<AskedElsewhere> askedElsewhere() {
    return Optional.ofNullable(open == null ? askedElsewhere : null);
  }

  public synchronized void noteAskedElsewhere(@Nullable AskedElsewhere ask) {
    if (!Objects.equals(ask, askedElsewhere)) {
      askedElsewhere = ask;
      refresh();
    }
  }

  /** Whether {@link #catchUp} has anything to do. */
  public boolean isBusy() {
    return open != null || linkRegistry.hasLinks() || surfaceEnded || falseStart;
  }

  boolean admitsAnyone() {
    return !retired && (open != null || linkRegistry.hasLinks());
  }

  public void markSurfaceEnded() {
    surfaceEnded = true;
  }

  public boolean hasSurfaceEnded() {
    return surfaceEnded;
  }

  public HandoffStatus status(OpenHandoff openHandoff) {
    // Read first: if the open handoff is still open afterwards, this was its lease.
    Lease.State state = lease.state();
    if (!openHandoff.result.isDone()) {
      if (state != Lease.State.AGENT && !surfaceEnded) {
        return HandoffStatus.valueOf(state.name());
      }
      // It is ending, on this thread or another.
      catchUp();
    }
    return RemoteHandoffs.await(openHandoff.result).status();
  }

  public synchronized Open ask(HandoffRequest request, Secret token) {
    Open begun = begin(request, true, at -> newLink(token, at));
    linkRegistry.add(begun.link);
    refresh();
    return begun;
  }

  public synchronized ViewerLink watch(String digest, ViewerLink.Kind kind) {
    requireSurface();
    ViewerLink link =
        record.addLink(at -> new ViewerLink(digest, at.plus(settings.linkLifetime()), kind));
    linkRegistry.add(link);
    return link;
  }

  public synchronized void unwatch(ViewerLink link) {
    revoke(link);
    BackgroundTasks.attempt(() -> record.removeLink(link));
  }

  public synchronized ViewerLink renew(OpenHandoff openHandoff, Secret token) {
    catchUp();
    Open old = open;
    if (old == null || !old.openHandoff.equals(openHandoff)) {
      throw new UsherException(
          ErrorCode.CONFLICT, "Handoff " + openHandoff.id + " has ended. Ask for a new one.");
    }
    ViewerLink link = record.replaceLink(openHandoff, at -> newLink(token, at));
    linkRegistry.add(link);
    open = new Open(openHandoff, link, true);
    viewers.noteActivity();
    if (old.ownsLink) {
      revoke(old.link);
    }
    return link;
  }

  public synchronized Admission enter(Credentials credentials, Viewer viewer) {
    ViewerLink resumed = surfaceEnded ? null : linkRegistry.resumed(credentials);
    if (resumed != null) {
      LinkSeat guest = new LinkSeat(this, resumed, viewer);
      viewers.add(guest);
      lease.after(Move.TAKE, guest.id).ifPresent(this::adopt);
      refresh();
      return guest;
    }
    catchUp();
    ViewerLink link = linkRegistry.live(ViewerLink.digest(credentials.token()));
    if (link == null) {
      return ViewerRefusal.UNKNOWN;
    }
    Optional<ViewerRefusal> refusal = link.check(settings.passcode(), credentials.passcode());
    if (refusal.isPresent() || viewers.isFull()) {
      return refusal.orElse(ViewerRefusal.FULL);
    }
    LinkSeat guest = new LinkSeat(this, link, viewer);
    viewers.add(guest);
    refresh();
    if (link.opensInControl() && askedElsewhere().isEmpty()) {
      guest.takeOver();
    }
    return guest;
  }

  /** Returns the lease under which the viewer is shown the picture, if it allows that. */
  synchronized Lease peek(Viewer viewer) {
    requireSurface();
    if (lease.isTaken()) {
      viewer.dismiss();
    } else {
      viewers.peek(viewer);
    }
    return lease;
  }

  synchronized void stopPeeking(Viewer viewer) {
    viewers.stopPeeking(viewer);
  }

  synchronized void takeOver(LinkSeat guest) {
    catchUp();
    if (!viewers.guests().contains(guest)) {
      return;
    }
    try {
      if (open == null) {
        begin(UNASKED, false, at -> guest.link);
        // Fencing can take long enough for another process to take this one for dead.
        catchUp();
      }
      Optional<Lease> next = lease.after(Move.TAKE, guest.id);
      if (next.isPresent() && !surfaceEnded) {
        record.save(next.get());
        adopt(next.get());
        linkRegistry.issueTicket(guest.link);
        lastActive = now;
      }
    } finally {
      refresh();
    }
  }

  synchronized void leave(LinkSeat guest) {
    viewers.remove(guest);
    lease.after(Move.DROP, guest.id).ifPresent(this::adopt);
    refresh();
  }

  synchronized void handBackWithLogin(LinkSeat guest) {
    end(guest, keepLoginNotice().isPresent() ? Ending.HANDED_BACK_WITH_LOGIN : Ending.HANDED_BACK);
  }

  private Optional<String> keepLoginNotice() {
    return open().flatMap(current -> current.openHandoff.request.keepLoginNotice());
  }

  public synchronized void end(LinkSeat guest, Ending ending) {
    if (viewers.isDriver(guest)) {
      // A holder who is trying to hand back while the store is down has not gone away.
      viewers.noteActivity();
    }
    if (viewers.guests().contains(guest)) {
      tryFinish(ending, guest.id);
    }
  }

  public synchronized HandoffResult end(OpenHandoff openHandoff, Ending ending) {
    if (!openHandoff.result.isDone() && !tryFinish(ending, null)) {
      throw RemoteHandoffs.held(openHandoff.id);
    }
    return RemoteHandoffs.await(openHandoff.result);
  }

  /** Ends everything. What a person has taken is closed, never given back. */
  public synchronized void shutDown() {
    retired = true;
    try {
      tryFinish(lease.isTaken() ? Ending.SHUT_DOWN : Ending.WITHDRAWN, null);
    } finally {
      viewers.guests().forEach(this::dismiss);
    }
    record.forget();
  }

  /** Writes the lease through, and acts on the store's time and on what others wrote there. */
  public synchronized void catchUp() {
    undoFalseStart();
    Open current = open;
    if (surfaceEnded) {
      shutDown();
      linkRegistry.keepOnly(Set.of());
      return;
    }
    LeaseRecord.Reading reading = record.read(lease, current == null ? null : current.openHandoff);
    now = reading.now();
    if (viewers.takeActivity()) {
      lastActive = now;
      // The holder's page counts for itself. The others' would run out while the holder works.
      viewers.updateWatchers(this::standing);
    }
    if (current != null) {
      act(current, reading);
    }
    if (linkRegistry.keepOnly(reading.liveLinks())) {
      refresh();
    }
  }

  private void act(Open current, LeaseRecord.Reading reading) {
    if (reading.outcome() != null) {
      // Either our own commit's reply was lost, or another process took us for dead.
      settle(current, reading.outcome());
    } else if (reading.wanted() != null && tryFinish(reading.wanted(), null)) {
      return;
    } else if (lease.isTaken() && !now.isBefore(lastActive.plus(settings.idleTimeout()))) {
      tryFinish(Ending.IDLE, null);
    } else if (!now.isBefore(current.link.expiresAt)) {
      tryFinish(Ending.EXPIRED, null);
    }
  }

  private Open begin(HandoffRequest request, boolean ownsLink, Function<Instant, ViewerLink> link) {
    requireSurface();
    Lease waiting = lease.after(Move.ASK, null).orElseThrow(this::alreadyOpen);
    OpenHandoff openHandoff = new OpenHandoff(request);
    // Set first, since a commit whose reply is lost looks like one that failed.
    falseStart = true;
    Open begun =
        new Open(openHandoff, record.begin(openHandoff, surfaceId, waiting, link), ownsLink);
    try {
      surface.fence();
    } catch (RuntimeException e) {
      BackgroundTasks.attempt(this::undoFalseStart);
      throw e;
    }
    falseStart = false;
    open = begun;
    events.requested(openHandoff, surfaceId);
    adopt(waiting);
    return begun;
  }

  private void undoFalseStart() {
    if (falseStart) {
      record.discard(lease);
      falseStart = false;
    }
  }

  /** Ends the open handoff, if there is one and the lease allows it. */
  private boolean tryFinish(Ending asked, @Nullable String viewer) {
    Open current = open;
    Ending ending = surfaceEnded ? whyEnded : asked;
    Lease next = ending.move == null ? lease : lease.after(ending.move, viewer).orElse(null);
    if (current == null || next == null) {
      return false;
    }
    viewers.shutGate();
    if (!ending.givesBack()) {
      closeSurface(ending);
    }
    HandoffOutcome outcome;
    try {
      boolean pageKept = ending.givesBack() && surface.stagedPageOpen();
      Optional<Boolean> loggedIn =
          ending.status == HandoffStatus.DONE ? surface.loggedIn() : Optional.empty();
      outcome = record.end(current.openHandoff, next, ending, pageKept, loggedIn);
    } catch (RuntimeException e) {
      refresh();
      throw e;
    }
    settle(current, outcome);
    return true;
  }

  private void settle(Open ended, HandoffOutcome outcome) {
    viewers.shutGate();
    linkRegistry.voidTicket();
    if (outcome.ending().givesBack()) {
      surface.unfence();
      lease.after(Move.RELEASE, null).ifPresent(this::adopt);
    } else {
      closeSurface(outcome.ending());
    }
    if (ended.ownsLink) {
      linkRegistry.revoke(ended.link);
    }
    for (LinkSeat guest : viewers.guests()) {
      if (surfaceEnded || (ended.ownsLink && guest.link.equals(ended.link))) {
        viewers.remove(guest);
        guest.viewer.finish(outcome.status(), outcome.ending().givesBack());
      }
    }
    open = null;
    refresh();
    events.ended(outcome);
    ended.openHandoff.result.complete(outcome);
  }

  private void closeSurface(Ending why) {
    whyEnded = why;
    surfaceEnded = true;
    surface.close();
  }

  private void revoke(ViewerLink link) {
    linkRegistry.revoke(link);
    for (LinkSeat guest : viewers.guests()) {
      if (guest.link.equals(link)) {
        dismiss(guest);
        lease.after(Move.DROP, guest.id).ifPresent(this::adopt);
      }
    }
    refresh();
  }

  private void adopt(Lease next) {
    Lease before = lease;
    lease = next;
    events.changed(surfaceId, before, next);
  }

  /** Turns away all but the holder whose links are dead, and tells the rest how things stand. */
  private void refresh() {
    for (LinkSeat guest : viewers.guests()) {
      if (linkRegistry.live(guest.link.digest) == null && !lease.isHeldBy(guest.id)) {
        dismiss(guest);
      }
    }
    viewers.follow(lease, this::standing);
  }

  private void dismiss(LinkSeat guest) {
    viewers.remove(guest);
    if (surfaceEnded || retired) {
      guest.viewer.surfaceEnded();
    } else {
      guest.viewer.dismiss();
    }
  }

  private LeaseStatus standing(LinkSeat guest) {
    boolean holds = lease.isHeldBy(guest.id);
    Instant idleAt = lastActive.plus(settings.idleTimeout());
    boolean idleFirst = lease.isTaken() && idleAt.isBefore(guest.link.expiresAt);
    Instant deadline = holds || idleFirst ? idleAt : guest.link.expiresAt;
    return new LeaseStatus(
        guest.control(lease),
        open()
            .map(current -> current.openHandoff.request.instructions())
            .or(() -> askedElsewhere().map(AskedElsewhere::instructions))
            .orElse(""),
        keepLoginNotice().orElse(""),
        guest.link.mayControl,
        Duration.between(now, deadline),
        settings.idleTimeout(),
        holds ? linkRegistry.ticket() : null);
  }

  private ViewerLink newLink(Secret token, Instant at) {
    Instant expiresAt = at.plus(settings.linkLifetime());
    return new ViewerLink(ViewerLink.digest(token), expiresAt, ViewerLink.Kind.CONTROL);
  }

  private void requireSurface() {
    if (surfaceEnded || retired) {
      throw new UsherException(
          ErrorCode.SESSION_CLOSED, "Session " + surfaceId + ", or its HandoffClient, has closed.");
    }
  }

  private UsherException alreadyOpen() {
    return new UsherException(
        ErrorCode.CONFLICT,
        "Session %s already has handoff %s open. Wait for it, or cancel it."
            .formatted(surfaceId, open().map(current -> current.openHandoff.id).orElse("")));
  }
}
