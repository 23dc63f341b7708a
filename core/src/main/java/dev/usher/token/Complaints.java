package dev.usher.token;

import dev.usher.state.BrowserState;
import dev.usher.token.Flows.Verdict;
import java.time.Clock;

/** Decides what becomes of a slot's login when a page or an API has something to say about it. */
final class Complaints {
  private static final long DOUBT_PAUSE_MILLIS = 30_000;

  private final Slot slot;
  private final Clock clock;
  private final Object rejecting = new Object();
  private long noDoubtBefore;

  Complaints(Slot slot, Clock clock) {
    this.slot = slot;
    this.clock = clock;
  }

  /** Returns whether the login is kept. */
  boolean loggedOut(Caller caller, Grant given) {
    Grant latest = slot.latestOf(given);
    Verdict verdict = slot.ladder(caller).verify(latest);
    if (verdict.outweighsDoubt()) {
      return true;
    }
    // Unless the server says otherwise, this page may only have missed a reissued cookie.
    slot.drop(verdict == Verdict.REFUSED ? latest : given);
    slot.forgetIf(given::isSameAs);
    return false;
  }

  /** Returns what the login has become. One at a time, so that no page undoes another's change. */
  synchronized Login pageReplaced(Login given, BrowserState changes) {
    if (changes.isEmpty()) {
      return given;
    }
    Grant old = slot.latestOf(given.grant());
    Grant next =
        PageChanges.applied(new Login(given.account(), old, true), changes, clock.instant());
    if (!next.isSameAs(old)) {
      next.addSecretsTo(slot.redactor());
      slot.replace(old, next);
    }
    return new Login(given.account(), next, given.cached());
  }

  /**
   * The login to try after an API answered 401 to this one, which may be the same. An endpoint that
   * always answers 401 must not cause a login for each call, so doubts are rationed.
   */
  Login rejected(Caller caller, Grant rejected) {
    synchronized (rejecting) {
      long now = clock.millis();
      if (rejected.isSameAs(slot.current()) && now >= noDoubtBefore) {
        noDoubtBefore = now + DOUBT_PAUSE_MILLIS;
        if (!slot.ladder(caller).verify(rejected).outweighsDoubt()) {
          slot.doubt(rejected);
        }
      }
    }
    return slot.get(caller);
  }
}
