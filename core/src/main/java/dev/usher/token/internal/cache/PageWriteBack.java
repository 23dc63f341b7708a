package dev.usher.token.internal.cache;

import dev.usher.state.BrowserState;
import dev.usher.token.internal.PageChange;
import dev.usher.token.internal.cache.LoginRules.Decision;
import dev.usher.token.internal.cache.LoginRules.Occasion;
import dev.usher.token.internal.flow.Identity;
import dev.usher.token.internal.flow.VerifyResult;
import dev.usher.token.internal.flow.VerifyVerdict;
import dev.usher.token.internal.grant.Grant;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Saves what a page has made of a login, but only if it is still the same user's. */
final class PageWriteBack {
  private enum Evidence {
    SAME_USER,
    OTHER_USER,
    NONE
  }

  private final CachedLogin cached;
  private final StoredLogin stored;
  private final Clock clock;

  PageWriteBack(CachedLogin cached, StoredLogin stored, Clock clock) {
    this.cached = cached;
    this.stored = stored;
    this.clock = clock;
  }

  /** Learns whose the login is, and returns it with any cookie that the server has reissued. */
  synchronized Grant learnOwner(Caller caller, Grant given) {
    if (stored.ownerOf(given).isPresent()) {
      return given;
    }
    Grant latest = stored.latestOf(given, cached.current());
    PageChange none = new PageChange(BrowserState.empty(), List.of(), false);
    Grant asked =
        latest.isPagesOwn()
            ? new PageChanges(caller.account(), latest, none, clock.instant())
                .asHeld(stored.beforePage())
            : latest;
    VerifyResult result = stored.verify(caller, asked);
    stored.learn(latest, result);
    Grant next = keepReissued(caller, latest, result);
    return latest.isSameAs(given) ? next : given;
  }

  private Grant keepReissued(Caller caller, Grant grant, VerifyResult result) {
    Grant next = grant.withReissued(result.cookies());
    if (!next.isSameAs(grant)) {
      cached.report(caller, Occasion.PAGE_KEPT_USER, grant, next);
    }
    return next;
  }

  /**
   * Returns what the login has become, or nothing if the change was not saved. One at a time, so
   * that no page undoes another's change.
   */
  synchronized Optional<Grant> changed(Caller caller, Grant given, PageChange change) {
    Grant old = stored.latestOf(given, cached.current());
    PageChanges changes = new PageChanges(caller.account(), old, change, clock.instant());
    if (changes.isEmpty()) {
      return Optional.of(old);
    }
    Grant next = changes.grant();
    Evidence evidence =
        changes.keepsJwtSubject().map(PageWriteBack::evidence).orElse(Evidence.NONE);
    Optional<Identity> owner = stored.ownerOf(old).flatMap(StoredLogin.Owner::identity);
    Optional<Grant> probe = owner.flatMap(unused -> changes.forVerify(stored.beforePage()));
    if (evidence != Evidence.OTHER_USER && owner.isPresent() && probe.isPresent()) {
      VerifyResult result = stored.verify(caller, probe.get());
      Evidence told = compare(owner.get(), result);
      evidence = told == Evidence.NONE ? evidence : told;
      next = next.withReissued(result.cookies());
    }
    Occasion occasion =
        switch (evidence) {
          case SAME_USER -> Occasion.PAGE_KEPT_USER;
          case OTHER_USER -> Occasion.PAGE_DIVERGED;
          case NONE -> unproven(change.acted(), changes.spendsToken());
        };
    Decision decision = cached.report(caller, occasion, old, next);
    if (decision == Decision.KEEP) {
      requireOwner(caller, old);
    }
    return decision == Decision.WRITE_BACK ? Optional.of(next) : Optional.empty();
  }

  private static Occasion unproven(boolean acted, boolean spendsToken) {
    if (!acted) {
      return Occasion.PAGE_KEPT_USER;
    }
    return spendsToken ? Occasion.PAGE_SPENT_TOKEN : Occasion.PAGE_DIVERGED;
  }

  /** A server can make a session another user's and change no cookie, which only it can tell. */
  synchronized boolean actedOn(Caller caller, Grant given) {
    boolean canTell =
        stored
            .ownerOf(given)
            .filter(owner -> !owner.reissues())
            .flatMap(StoredLogin.Owner::identity)
            .filter(Identity::exact)
            .isPresent();
    Grant latest = stored.latestOf(given, cached.current());
    boolean changedHands =
        canTell && !latest.isPagesOwn() && isAnothers(latest, stored.verify(caller, latest));
    if (changedHands) {
      cached.report(caller, Occasion.LOGGED_OUT, latest, null);
    }
    return changedHands;
  }

  private void requireOwner(Caller caller, Grant grant) {
    VerifyResult result = stored.verify(caller, grant);
    if (result.verdict() == VerifyVerdict.REFUSED || isAnothers(grant, result)) {
      cached.report(caller, Occasion.LOGGED_OUT, grant, null);
    } else {
      keepReissued(caller, grant, result);
    }
  }

  private boolean isAnothers(Grant grant, VerifyResult result) {
    return stored
        .ownerOf(grant)
        .flatMap(StoredLogin.Owner::identity)
        .filter(owner -> compare(owner, result) == Evidence.OTHER_USER)
        .isPresent();
  }

  private static Evidence compare(Identity owner, VerifyResult result) {
    if (result.identity().equals(Optional.of(owner))) {
      return Evidence.SAME_USER;
    }
    // A page that shows the name somewhere else may only have been redrawn. One without it is not.
    boolean differs = owner.exact() || result.identity().isEmpty();
    return result.verdict() == VerifyVerdict.HONOURED && differs
        ? Evidence.OTHER_USER
        : Evidence.NONE;
  }

  private static Evidence evidence(boolean sameUser) {
    return sameUser ? Evidence.SAME_USER : Evidence.OTHER_USER;
  }
}
