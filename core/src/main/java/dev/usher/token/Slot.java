package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.BrowserState;
import dev.usher.token.internal.Person;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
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
  private static final long DOUBT_PAUSE_MILLIS = 30_000;

  private final Machinery machinery;
  private final Shelf shelf;
  private final String accountKey;
  private final Redactor redactor;
  private final SingleFlight<Login> climbing;
  private final SingleFlight<Login> asking = new SingleFlight<>(Runnable::run);
  private final List<Consumer<Grant>> listeners = new CopyOnWriteArrayList<>();
  private final Object doubting = new Object();

  private volatile @Nullable Grant current;
  private volatile @Nullable Grant doubted;
  private volatile long noRenewalBefore;
  private long noDoubtBefore;

  /** Rises with each change of {@link #current}, so that a slow climb cannot undo a later one. */
  private long version;

  Slot(Machinery machinery, Shelf shelf, Account account, Redactor redactor) {
    this.machinery = machinery;
    this.shelf = shelf;
    this.accountKey = account.key();
    this.redactor = redactor;
    // Not on a caller's thread: its interrupt would fail every waiter, and lose a rotated token.
    this.climbing = new SingleFlight<>(machinery.workers());
  }

  @Nullable Grant current() {
    return current;
  }

  Redactor redactor() {
    return redactor;
  }

  boolean belongsTo(Account account) {
    return accountKey.equals(account.key());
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

  synchronized void set(@Nullable Grant grant) {
    current = grant;
    noRenewalBefore = 0;
    version++;
  }

  /** Replaces or drops exactly this grant, here and on the shelf. No listener is told. */
  void swap(Grant old, @Nullable Grant next) {
    try {
      shelf.swap(old, next);
    } catch (UsherException e) {
      // The shelf makes the change when the database is back, and the session need not fail.
      if (e.code() != ErrorCode.STORE_UNAVAILABLE) {
        throw e;
      }
    } finally {
      setIfCurrent(old, next);
    }
  }

  private synchronized void setIfCurrent(Grant old, @Nullable Grant next) {
    if (old.isSameAs(current)) {
      set(next);
    }
  }

  Login pageReplaced(Login given, BrowserState changes) {
    Grant next = PageChanges.applied(given, changes, machinery.clock().instant());
    if (next.isSameAs(given.grant())) {
      return given;
    }
    next.addSecretsTo(redactor);
    swap(given.grant(), next);
    return new Login(given.account(), next, true);
  }

  /**
   * The login to try after an API answered 401 to this one, which may be the same. An endpoint that
   * always answers 401 must not cause a login for each call, so doubts are rationed.
   */
  Login afterRejection(Caller caller, Grant rejected) {
    synchronized (doubting) {
      long now = machinery.clock().millis();
      if (rejected.isSameAs(current) && now >= noDoubtBefore) {
        noDoubtBefore = now + DOUBT_PAUSE_MILLIS;
        if (!ladder(caller).vouchesFor(rejected)) {
          doubted = rejected;
          setIfCurrent(rejected, null);
        }
      }
    }
    return get(caller);
  }
}
