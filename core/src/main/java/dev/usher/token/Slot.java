package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.internal.Person;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's trusted copy of one login. A fresh grant is one volatile read. A stale one is
 * served while a single climb runs in the background. Without one, callers share a single climb.
 */
final class Slot {
  private static final Logger LOG = LoggerFactory.getLogger(TokenManager.class);
  private static final long SHORTEST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 15_000;

  /** The hot path's answer, worked out once for the account that the slot was made for. */
  private record Ready(Login login, long staleAt) {}

  private final Machinery machinery;
  private final Shelf shelf;
  private final Account owner;
  private final Redactor redactor;
  private final SingleFlight<Login> climbing;
  private final SingleFlight<Login> asking = new SingleFlight<>(Runnable::run);
  private final List<Consumer<Grant>> listeners = new CopyOnWriteArrayList<>();
  private final Complaints complaints;

  private volatile @Nullable Grant current;
  private volatile @Nullable Ready ready;
  private volatile @Nullable Grant doubted;
  private volatile long noRenewalBefore;

  /** Rises with each change of {@link #current}, so that a slow climb cannot undo a later one. */
  private long version;

  Slot(Machinery machinery, Shelf shelf, Account account, Redactor redactor) {
    this.machinery = machinery;
    this.shelf = shelf;
    this.owner = account;
    this.redactor = redactor;
    this.complaints = new Complaints(this, machinery.clock());
    // Not on a caller's thread: its interrupt would fail every waiter, and lose a rotated token.
    this.climbing = new SingleFlight<>(machinery.workers());
  }

  @Nullable Grant current() {
    return current;
  }

  /** The login for an API caller, if it is fresh. */
  @Nullable Login fresh(Account account, long now) {
    Ready last = ready;
    if (last == null || now >= last.staleAt()) {
      return null;
    }
    return isSameObject(owner, account)
        ? last.login()
        : new Login(account, last.login().grant(), true);
  }

  @SuppressWarnings("ReferenceEquality") // Equal accounts may differ in their credential sources.
  private static boolean isSameObject(Account one, Account other) {
    return one == other;
  }

  Complaints complaints() {
    return complaints;
  }

  Redactor redactor() {
    return redactor;
  }

  boolean belongsTo(Account account) {
    return owner.key().equals(account.key());
  }

  Ladder ladder(Caller caller) {
    return new Ladder(machinery, shelf, caller, redactor);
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

  Login get(Caller caller) {
    while (true) {
      Grant grant = usable(caller);
      if (grant != null) {
        renewIfStale(caller, null);
        return new Login(caller.account(), grant, true);
      }
      SingleFlight.Ticket<Login> ticket = climbing.join(() -> climb(caller, false));
      Login result = ticket.await("logging in as " + caller.account());
      if (ticket.isLeader()) {
        renewIfStale(caller, null);
        return result;
      }
    }
  }

  /** As {@link #get(Caller)}, with a person as the last rung. */
  Login get(Caller caller, @Nullable Person person) {
    if (person == null) {
      return get(caller);
    }
    try {
      return get(caller);
    } catch (UsherException e) {
      if (e.code() != ErrorCode.HUMAN_REQUIRED) {
        throw e;
      }
      return ask(caller, person, e);
    }
  }

  Login ask(Caller caller, Person person, UsherException reason) {
    while (true) {
      SingleFlight.Ticket<Login> ticket =
          asking.join(() -> change(caller, ladder -> ladder.ask(person, reason)));
      try {
        Login result = ticket.await("waiting for a person to log in as " + caller.account());
        return ticket.isLeader() ? result : new Login(caller.account(), result.grant(), true);
      } catch (UsherException e) {
        // If only the caller who was asking has given up, one of the others takes its place.
        if (e.code() != ErrorCode.INTERRUPTED || ticket.isLeader() || isInterrupted()) {
          throw e;
        }
      }
    }
  }

  private static boolean isInterrupted() {
    return Thread.currentThread().isInterrupted();
  }

  private @Nullable Grant usable(Caller caller) {
    Grant grant = current;
    boolean usable =
        grant != null
            && grant.suits(caller)
            && machinery.clock().millis() < grant.life().expiredAt();
    return usable ? grant : null;
  }

  private Login climb(Caller caller, boolean renewing) {
    long before;
    synchronized (this) {
      // The climb before this one may have ended after the caller last looked.
      Grant grant = usable(caller);
      if (grant != null && (!renewing || machinery.clock().millis() < grant.staleAt())) {
        return new Login(caller.account(), grant, true);
      }
      before = version;
    }
    Login login = ladder(caller).climb(doubted, renewing);
    synchronized (this) {
      if (version == before) {
        announce(login.grant());
      }
    }
    return login;
  }

  /**
   * Starts a renewal in the background if one is due. It never blocks.
   *
   * @param held the grant to go by if the slot is empty
   */
  void renewIfStale(Caller caller, @Nullable Grant held) {
    Grant cached = current;
    Grant grant = cached == null ? held : cached;
    long now = machinery.clock().millis();
    if (grant != null
        && grant.capture() == null
        && now >= grant.staleAt()
        && now >= noRenewalBefore) {
      climbing.join(() -> renew(caller, grant));
    }
  }

  private Login renew(Caller caller, Grant stale) {
    try {
      return climb(caller, true);
    } catch (UsherException e) {
      // Only an outage is worth another try: any other would send a password again and again.
      boolean outage = e.code() == ErrorCode.UNREACHABLE || e.code() == ErrorCode.STORE_UNAVAILABLE;
      long now = machinery.clock().millis();
      long half = Math.abs(stale.life().expiredAt() - now) / 2;
      long pause = Math.max(SHORTEST_PAUSE_MILLIS, Math.min(half, LONGEST_PAUSE_MILLIS));
      noRenewalBefore = outage ? now + pause : Long.MAX_VALUE;
      LOG.warn("A login was not renewed ahead of its expiry: {}: {}", e.code(), e.getMessage());
      throw e;
    }
  }

  /** Runs a rung that always yields the newest login. */
  Login change(Caller caller, Function<Ladder, Login> rung) {
    Login login = rung.apply(ladder(caller));
    announce(login.grant());
    return login;
  }

  private synchronized void announce(Grant grant) {
    set(grant);
    listeners.forEach(listener -> listener.accept(grant));
  }

  private synchronized void set(@Nullable Grant grant) {
    current = grant;
    ready =
        grant != null && grant.suits(Caller.forApi(owner))
            ? new Ready(new Login(owner, grant, true), grant.staleAt())
            : null;
    noRenewalBefore = 0;
    version++;
  }

  /** Empties the slot, and discards the result of a climb under way. */
  void clear() {
    set(null);
  }

  /** Drops exactly this grant, here and on the shelf. */
  void drop(Grant grant) {
    shelve(grant, null);
    forgetIf(grant::isSameAs);
  }

  /** Puts a page's change in the place of a grant. No listener is told: each has its own page. */
  void replace(Grant old, Grant next) {
    shelve(old, next);
    synchronized (this) {
      if (old.isKinOf(current)) {
        set(next);
      }
    }
  }

  /** Empties the slot if its grant is one of these. The shelf is left alone. */
  synchronized void forgetIf(Predicate<Grant> test) {
    Grant grant = current;
    if (grant != null && test.test(grant)) {
      set(null);
    }
  }

  /** Has the next climb pass over this grant, although it has not expired. */
  void doubt(Grant grant) {
    doubted = grant;
    forgetIf(grant::isSameAs);
  }

  /** The grant as it is now, after any cookies that were reissued to other pages. */
  Grant latestOf(Grant given) {
    Grant latest = current;
    try {
      latest = shelf.load();
    } catch (UsherException e) {
      requireOutage(e);
    }
    return latest != null && latest.isKinOf(given) ? latest : given;
  }

  private void shelve(Grant old, @Nullable Grant next) {
    try {
      shelf.swap(old, next);
    } catch (UsherException e) {
      requireOutage(e);
    }
  }

  /** The shelf catches up when the database is back, so a session need not fail meanwhile. */
  private static void requireOutage(UsherException failure) {
    if (failure.code() != ErrorCode.STORE_UNAVAILABLE) {
      throw failure;
    }
  }
}
