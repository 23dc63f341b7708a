package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.cache.LoginRules.Decision;
import dev.usher.token.internal.cache.LoginRules.Occasion;
import dev.usher.token.internal.cache.LoginRules.Standing;
import dev.usher.token.internal.flow.Outage;
import dev.usher.token.internal.grant.Grant;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's trusted copy of one login. It finds the login's standing, asks {@link LoginRules}
 * what follows, and does that. A fresh grant is one volatile read. A stale one is served while a
 * single climb runs in the background. Without one, callers share a single climb.
 */
final class CachedLogin {
  private static final Logger LOG = LoggerFactory.getLogger(TokenManager.class);

  /** The hot path's answer, worked out once for the account that this was made for. */
  private record Ready(Login login, Grant grant, long from, long staleAt) {}

  private final Account owner;
  private final StoredLogin stored;
  private final Ladder ladder;
  private final LoginThreads threads;
  private final Clock clock;
  private final RejectionPolicy rejections;
  private final PageWriteBack pages;

  /** Apart, so that one who can fill in a form never shares the failure of one who cannot. */
  private final SingleFlight<Login> climbingByHttp;

  private final SingleFlight<Login> climbingByForm;
  private final SingleFlight<Login> asking = new SingleFlight<>(Runnable::run);
  private final AtomicBoolean renewing = new AtomicBoolean();
  private final List<Consumer<Grant>> listeners = new CopyOnWriteArrayList<>();

  private volatile @Nullable Grant current;
  private volatile @Nullable Ready ready;
  private volatile @Nullable Grant doubted;
  private volatile boolean renewalRefused;

  /** Rises with each change of {@link #current}, so that a slow climb cannot undo a later one. */
  private long version;

  private long clearings;

  CachedLogin(Account owner, StoredLogin stored, Ladder ladder, LoginThreads threads, Clock clock) {
    this.owner = owner;
    this.stored = stored;
    this.ladder = ladder;
    this.threads = threads;
    this.clock = clock;
    rejections = new RejectionPolicy(this, stored, clock);
    pages = new PageWriteBack(this, stored, clock);
    // Not on a caller's thread: its interrupt would fail every waiter, and lose a rotated token.
    climbingByHttp = new SingleFlight<>(threads);
    climbingByForm = new SingleFlight<>(threads);
  }

  /** The login for an API caller, if it is fresh. */
  @SuppressWarnings("ReferenceEquality") // Equal accounts may differ in their credential sources.
  @Nullable Login fresh(Account account, long now) {
    Ready last = ready;
    if (last == null || now >= last.staleAt() || now < last.from()) {
      return null;
    }
    return owner == account ? last.login() : TokenAccess.get().login(account, last.grant(), true);
  }

  private Standing standing(Caller caller, @Nullable Grant grant) {
    if (grant == null) {
      return Standing.ABSENT;
    }
    boolean renewable =
        !renewalRefused
            && (grant.capture() == null
                || (grant.isUshersOwn() && caller.inBackground().canFillForms()));
    long now = clock.millis();
    if (!caller.accepts(grant) || !grant.life().covers(now)) {
      return renewable && isHeld() ? Standing.EXPIRED : Standing.ABSENT;
    }
    if (now < grant.staleAt()) {
      return Standing.FRESH;
    }
    return renewable ? Standing.STALE : Standing.UNRENEWABLE;
  }

  private Decision decide(Caller caller, @Nullable Grant grant, Occasion occasion) {
    return LoginRules.after(standing(caller, grant), occasion);
  }

  /** The login, by whatever rungs the caller has. */
  Login get(Caller caller) {
    try {
      return getUnattended(caller);
    } catch (UsherException e) {
      return ask(caller, e);
    }
  }

  Login getUnattended(Caller caller) {
    while (true) {
      Grant grant = current;
      Decision decision = decide(caller, grant, Occasion.WANTED);
      if (decision == Decision.RENEW) {
        renew(caller, null);
      }
      if (grant != null && decision != Decision.CLIMB) {
        return caller.login(grant, true);
      }
      Optional<Login> own =
          climbing(caller).lead(() -> climb(caller, false), "logging in as " + caller.account());
      if (own.isPresent()) {
        keepUp(caller, null);
        return own.get();
      }
    }
  }

  /** Goes on to the caller's people, if that is what the failure calls for. */
  Login ask(Caller caller, UsherException reason) {
    if (reason.code() != ErrorCode.HUMAN_REQUIRED || caller.personRungs().isEmpty()) {
      throw reason;
    }
    String doing = "waiting for a person to log in as " + caller.account();
    while (true) {
      Optional<Login> own = asking.lead(() -> announced(ladder.ask(caller, stored, reason)), doing);
      if (own.isPresent()) {
        return own.get();
      }
      Grant grant = current;
      if (grant != null && decide(caller, grant, Occasion.WANTED) != Decision.CLIMB) {
        return caller.login(grant, true);
      }
    }
  }

  private SingleFlight<Login> climbing(Caller caller) {
    return caller.canFillForms() ? climbingByForm : climbingByHttp;
  }

  private Login climb(Caller caller, boolean ahead) {
    long before;
    synchronized (this) {
      // The climb before this one may have ended after the caller last looked.
      Grant grant = current;
      Decision decision = decide(caller, grant, Occasion.WANTED);
      if (grant != null && (decision == Decision.SERVE || (decision == Decision.RENEW && !ahead))) {
        return caller.login(grant, true);
      }
      before = version;
    }
    Login login = ladder.climb(caller, stored, doubted, ahead);
    synchronized (this) {
      return version == before ? announced(login) : login;
    }
  }

  /**
   * Starts a renewal in the background if one is due. It never blocks.
   *
   * @param held a session's grant, to go by if none is cached
   */
  void keepUp(Caller caller, @Nullable Grant held) {
    if (decide(caller, cachedOr(held), Occasion.UPKEEP) == Decision.RENEW) {
      renew(caller, held);
    }
  }

  private @Nullable Grant cachedOr(@Nullable Grant held) {
    Grant cached = current;
    return cached == null && isHeld() ? held : cached;
  }

  private void renew(Caller caller, @Nullable Grant held) {
    if (renewing.compareAndSet(false, true)) {
      threads.retrying(() -> tryToRenew(caller.inBackground(), held), () -> renewing.set(false));
    }
  }

  /** Returns whether to back off and try again. */
  private boolean tryToRenew(Caller caller, @Nullable Grant held) {
    try {
      if (decide(caller, cachedOr(held), Occasion.UPKEEP) == Decision.RENEW) {
        var unused = climbing(caller).lead(() -> climb(caller, true), "renewing a login");
      }
      return false;
    } catch (UsherException e) {
      LOG.warn("A login was not renewed ahead of its expiry: {}: {}", e.code(), e.getMessage());
      boolean passing = Outage.mayPass(e) || SingleFlight.isLeadersOwn(e);
      Occasion occasion = passing ? Occasion.RENEWAL_MET_OUTAGE : Occasion.RENEWAL_REFUSED;
      Decision decision = decide(caller, cachedOr(held), occasion);
      if (decision == Decision.STOP_RENEWING) {
        renewalRefused = true;
      }
      return decision == Decision.BACK_OFF;
    }
  }

  /**
   * Takes a report about one grant, which may no longer be the cached one.
   *
   * @param next what a page has made of it, if anything
   */
  Decision report(Caller caller, Occasion occasion, Grant grant, @Nullable Grant next) {
    Decision decision = decide(caller, grant, occasion);
    switch (decision) {
      case DOUBT -> {
        doubted = grant;
        forget(grant);
      }
      case DROP -> {
        stored.swap(grant, null);
        forget(grant);
      }
      case WRITE_BACK -> writeBack(grant, Objects.requireNonNull(next));
      default -> {}
    }
    return decision;
  }

  /** No listener is told: each has its own page. */
  private void writeBack(Grant old, Grant next) {
    next.addSecretsTo(stored.redactor());
    stored.swap(old, next);
    stored.inherit(old, next);
    synchronized (this) {
      if (old.isKinOf(current)) {
        set(next);
      }
    }
  }

  /** Takes a step of the ladder's that always yields the newest login. */
  Login change(BiFunction<Ladder, StoredLogin, Login> step) {
    return announced(step.apply(ladder, stored));
  }

  /** Whether there is a login that a person made, and that has not expired. */
  boolean hasPersonsLogin(Caller caller) {
    Grant cached = current;
    return (cached != null && cached.byPerson() && cached.life().covers(clock.millis()))
        || ladder.personsLogin(caller, stored).isPresent();
  }

  private synchronized Login announced(Login login) {
    Grant grant = TokenAccess.get().grant(login);
    set(grant);
    listeners.forEach(listener -> listener.accept(grant));
    return login;
  }

  private synchronized void set(@Nullable Grant grant) {
    Caller api = Caller.forApi(owner);
    current = grant;
    ready =
        grant != null && api.accepts(grant)
            ? new Ready(api.login(grant, true), grant, grant.life().notBefore(), grant.staleAt())
            : null;
    renewalRefused = false;
    version++;
  }

  /** Forgets any grant, and discards the result of a climb under way. */
  synchronized void clear() {
    clearings++;
    set(null);
  }

  /** How often it has been cleared, which is all that a per-session login can know of a logout. */
  synchronized long clearings() {
    return clearings;
  }

  /** Forgets exactly this grant. The storage is left alone. */
  synchronized void forget(Grant grant) {
    if (grant.isSameAs(current)) {
      set(null);
    }
  }

  /** Tells a listener of the present grant and each later one, in order. It must not block. */
  synchronized void listen(Consumer<Grant> listener) {
    listeners.add(listener);
    Grant grant = current;
    if (grant != null) {
      listener.accept(grant);
    }
  }

  void stopListening(Consumer<Grant> listener) {
    listeners.remove(listener);
  }

  boolean isHeld() {
    return !listeners.isEmpty();
  }

  @Nullable Grant current() {
    return current;
  }

  RejectionPolicy rejections() {
    return rejections;
  }

  PageWriteBack pages() {
    return pages;
  }

  Redactor redactor() {
    return stored.redactor();
  }
}
