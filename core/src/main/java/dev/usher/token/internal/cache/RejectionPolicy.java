package dev.usher.token.internal.cache;

import dev.usher.token.internal.cache.LoginRules.Occasion;
import dev.usher.token.internal.flow.VerifyVerdict;
import dev.usher.token.internal.grant.Grant;
import java.time.Clock;

/** Asks the server about a login that a page or an API has turned away. */
final class RejectionPolicy {
  private static final long DOUBT_PAUSE_MILLIS = 30_000;

  private final CachedLogin cached;
  private final StoredLogin stored;
  private final Clock clock;
  private long noDoubtBefore;

  RejectionPolicy(CachedLogin cached, StoredLogin stored, Clock clock) {
    this.cached = cached;
    this.stored = stored;
    this.clock = clock;
  }

  /** Returns whether the login is kept. */
  boolean loggedOut(Caller caller, Grant given) {
    Grant latest = stored.latestOf(given, cached.current());
    VerifyVerdict verdict = stored.verify(caller, latest).verdict();
    if (verdict.outweighsDoubt()) {
      return true;
    }
    // Unless the server says otherwise, this page may only have missed a reissued cookie.
    cached.report(
        caller, Occasion.LOGGED_OUT, verdict == VerifyVerdict.REFUSED ? latest : given, null);
    cached.forget(given);
    return false;
  }

  /**
   * An endpoint that always answers 401 must not cause a login for each call, so doubts are
   * rationed.
   */
  synchronized void refused(Caller caller, Grant refused) {
    long now = clock.millis();
    if (refused.isSameAs(cached.current()) && now >= noDoubtBefore) {
      noDoubtBefore = now + DOUBT_PAUSE_MILLIS;
      if (!stored.verify(caller, refused).verdict().outweighsDoubt()) {
        cached.report(caller, Occasion.API_REFUSED, refused, null);
      }
    }
  }

  boolean isGone() {
    return stored.storage().load() == null;
  }

  /** As {@code HeldLogin.stands}. It drops nothing: the open that follows a "no" does that. */
  boolean stands(Caller caller, Grant given) {
    if (!given.isKinOf(stored.storage().load()) || !given.life().covers(clock.millis())) {
      return false;
    }
    if (given.isPagesOwn()
        || stored.ownerOf(given).filter(StoredLogin.Owner::reissues).isPresent()) {
      return true;
    }
    VerifyVerdict verdict = stored.verify(caller, given).verdict();
    return verdict == VerifyVerdict.HONOURED || verdict == VerifyVerdict.UNASKED;
  }
}
