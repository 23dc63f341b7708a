package dev.usher.handoff.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffRequest;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.Lease.Move;
import dev.usher.handoff.internal.door.Admission;
import dev.usher.handoff.internal.door.Door.Credentials;
import dev.usher.handoff.internal.door.Refusal;
import dev.usher.handoff.internal.door.Standing;
import dev.usher.handoff.internal.door.Standing.Control;
import dev.usher.handoff.internal.door.Viewer;
import dev.usher.internal.Registration;
import dev.usher.secret.Secret;
import java.time.Duration;
import java.time.Instant;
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
final class Stage {
  private static final HandoffRequest UNASKED =
      HandoffRequest.of("Nothing. Someone who was watching took over.");

  /** An open handoff and the link that it was last offered by, which is its own unless unasked. */
  record Open(Errand errand, Link link, boolean ownsLink) {}

  final String surfaceId;
  final SurfaceControl surface;
  final Audience audience;
  final Doorkeeper doorkeeper = new Doorkeeper();

  /** The client's watch for the surface's end, which for a desktop is a thread. */
  volatile Registration endWatch = () -> {};

  private final Settings settings;
  private final LeaseRecord record;
  private final Journal journal;

  private volatile Lease lease = Lease.FIRST;
  private volatile @Nullable Open open;
  private volatile boolean surfaceEnded;

  /** Whether the store may hold a handoff that never began, which would keep a desktop fenced. */
  private volatile boolean falseStart;

  private volatile boolean retired;
  private Ending whyEnded = Ending.SESSION_ENDED;
  private Instant now = Instant.EPOCH;
  private Instant lastActive = Instant.EPOCH;

  Stage(String id, SurfaceControl surface, Settings settings, LeaseRecord record, Journal journal) {
    this.surfaceId = id;
    this.surface = surface;
    this.settings = settings;
    this.record = record;
    this.journal = journal;
    this.audience = new Audience(surface);
  }

  Optional<Open> open() {
    return Optional.ofNullable(open);
  }

  /** Whether {@link #catchUp} has anything to do. */
  boolean isBusy() {
    return open != null || doorkeeper.hasLinks() || surfaceEnded || falseStart;
  }

  boolean admitsAnyone() {
    return !retired && (open != null || doorkeeper.hasLinks());
  }

  void markSurfaceEnded() {
    surfaceEnded = true;
  }

  boolean hasSurfaceEnded() {
    return surfaceEnded;
  }

  HandoffStatus status(Errand errand) {
    // Read first: if the errand is still open afterwards, this was its lease.
    Lease.State state = lease.state();
    if (!errand.result.isDone()) {
      if (state != Lease.State.AGENT && !surfaceEnded) {
        return HandoffStatus.valueOf(state.name());
      }
      // It is ending, on this thread or another.
      catchUp();
    }
    return Outcomes.await(errand.result).status();
  }

  synchronized Open ask(HandoffRequest request, Secret token) {
    Open begun = begin(request, true, at -> newLink(token, at, true));
    doorkeeper.add(begun.link);
    refresh();
    return begun;
  }

  synchronized Link watch(Secret token, boolean mayControl) {
    requireSurface();
    Link link = record.addLink(at -> newLink(token, at, mayControl));
    doorkeeper.add(link);
    return link;
  }

  synchronized void unwatch(Link link) {
    revoke(link);
    Chores.attempt(() -> record.removeLink(link));
  }

  synchronized Link renew(Errand errand, Secret token) {
    catchUp();
    Open old = open;
    if (old == null || !old.errand.equals(errand)) {
      throw new UsherException(
          ErrorCode.CONFLICT, "Handoff " + errand.id + " has ended. Ask for a new one.");
    }
    Link link = record.replaceLink(errand, at -> newLink(token, at, true));
    doorkeeper.add(link);
    open = new Open(errand, link, true);
    audience.noteActivity();
    if (old.ownsLink) {
      revoke(old.link);
    }
    return link;
  }

  synchronized Admission enter(Credentials credentials, Viewer viewer) {
    Link resumed = surfaceEnded ? null : doorkeeper.resumed(credentials);
    if (resumed != null) {
      Guest guest = new Guest(this, resumed, viewer);
      audience.add(guest);
      lease.after(Move.TAKE, guest.id).ifPresent(this::adopt);
      refresh();
      return guest;
    }
    catchUp();
    Link link = doorkeeper.live(Link.digest(credentials.token()));
    if (link == null) {
      return Refusal.UNKNOWN;
    }
    Optional<Refusal> refusal = link.check(settings.passcode(), credentials.passcode());
    if (refusal.isPresent() || audience.isFull()) {
      return refusal.orElse(Refusal.FULL);
    }
    Guest guest = new Guest(this, link, viewer);
    audience.add(guest);
    refresh();
    return guest;
  }

  synchronized void takeOver(Guest guest) {
    catchUp();
    if (!audience.guests().contains(guest)) {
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
        doorkeeper.issueTicket(guest.link);
        lastActive = now;
      }
    } finally {
      refresh();
    }
  }

  synchronized void leave(Guest guest) {
    audience.remove(guest);
    lease.after(Move.DROP, guest.id).ifPresent(this::adopt);
    refresh();
  }

  synchronized void end(Guest guest, Ending ending) {
    if (audience.isDriver(guest)) {
      // A holder who is trying to hand back while the store is down has not gone away.
      audience.noteActivity();
    }
    if (audience.guests().contains(guest)) {
      tryFinish(ending, guest.id);
    }
  }

  synchronized HandoffResult end(Errand errand, Ending ending) {
    if (!errand.result.isDone() && !tryFinish(ending, null)) {
      throw Outcomes.held(errand.id);
    }
    return Outcomes.await(errand.result);
  }

  /** Ends everything. What a person has taken is closed, never given back. */
  synchronized void shutDown() {
    retired = true;
    try {
      tryFinish(lease.isTaken() ? Ending.SHUT_DOWN : Ending.WITHDRAWN, null);
    } finally {
      audience.guests().forEach(this::dismiss);
    }
    record.forget();
  }

  /** Writes the lease through, and acts on the store's time and on what others wrote there. */
  synchronized void catchUp() {
    undoFalseStart();
    Open current = open;
    if (surfaceEnded) {
      shutDown();
      doorkeeper.keepOnly(Set.of());
      return;
    }
    LeaseRecord.Reading reading = record.read(lease, current == null ? null : current.errand);
    now = reading.now();
    if (audience.takeActivity()) {
      lastActive = now;
    }
    if (current != null) {
      act(current, reading);
    }
    if (doorkeeper.keepOnly(reading.liveLinks())) {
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

  private Open begin(HandoffRequest request, boolean ownsLink, Function<Instant, Link> link) {
    requireSurface();
    Lease waiting = lease.after(Move.ASK, null).orElseThrow(this::alreadyOpen);
    Errand errand = new Errand(request);
    // Set first, since a commit whose reply is lost looks like one that failed.
    falseStart = true;
    Open begun = new Open(errand, record.begin(errand, surfaceId, waiting, link), ownsLink);
    try {
      surface.fence();
    } catch (RuntimeException e) {
      Chores.attempt(this::undoFalseStart);
      throw e;
    }
    falseStart = false;
    open = begun;
    journal.requested(errand, surfaceId);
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
    audience.shutGate();
    if (!ending.givesBack()) {
      closeSurface(ending);
    }
    Outcome outcome;
    try {
      boolean pageKept = ending.givesBack() && surface.stagedPageOpen();
      Optional<Boolean> loggedIn =
          ending.status == HandoffStatus.DONE ? surface.loggedIn() : Optional.empty();
      outcome = record.end(current.errand, next, ending, pageKept, loggedIn);
    } catch (RuntimeException e) {
      refresh();
      throw e;
    }
    settle(current, outcome);
    return true;
  }

  private void settle(Open ended, Outcome outcome) {
    audience.shutGate();
    doorkeeper.voidTicket();
    if (outcome.ending().givesBack()) {
      surface.unfence();
      lease.after(Move.RELEASE, null).ifPresent(this::adopt);
    } else {
      closeSurface(outcome.ending());
    }
    if (ended.ownsLink) {
      doorkeeper.revoke(ended.link);
    }
    for (Guest guest : audience.guests()) {
      if (surfaceEnded || (ended.ownsLink && guest.link.equals(ended.link))) {
        audience.remove(guest);
        guest.viewer.finish(outcome.status(), outcome.ending().givesBack());
      }
    }
    open = null;
    refresh();
    journal.ended(outcome);
    ended.errand.result.complete(outcome);
  }

  private void closeSurface(Ending why) {
    whyEnded = why;
    surfaceEnded = true;
    surface.close();
  }

  private void revoke(Link link) {
    doorkeeper.revoke(link);
    for (Guest guest : audience.guests()) {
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
    journal.changed(surfaceId, before, next);
  }

  /** Turns away all but the holder whose links are dead, and tells the rest how things stand. */
  private void refresh() {
    for (Guest guest : audience.guests()) {
      if (doorkeeper.live(guest.link.digest) == null && !lease.isHeldBy(guest.id)) {
        dismiss(guest);
      }
    }
    audience.follow(lease, this::standing);
  }

  private void dismiss(Guest guest) {
    audience.remove(guest);
    guest.viewer.dismiss();
  }

  private Standing standing(Guest guest) {
    boolean holds = lease.isHeldBy(guest.id);
    Control control =
        switch (lease.state()) {
          case AGENT -> Control.AGENT;
          case WAITING -> Control.WAITING;
          case HUMAN -> holds ? Control.YOU : Control.OTHER;
          case INTERRUPTED -> Control.INTERRUPTED;
        };
    Instant deadline = holds ? lastActive.plus(settings.idleTimeout()) : guest.link.expiresAt;
    return new Standing(
        control,
        open().map(current -> current.errand.request.instructions()).orElse(""),
        guest.link.mayControl,
        Duration.between(now, deadline),
        settings.idleTimeout(),
        holds ? doorkeeper.ticket() : null);
  }

  private Link newLink(Secret token, Instant at, boolean mayControl) {
    return new Link(token, at.plus(settings.linkLifetime()), mayControl);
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
            .formatted(surfaceId, open().map(current -> current.errand.id).orElse("")));
  }
}
