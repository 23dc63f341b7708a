package dev.usher.session.internal.lifecycle;

import dev.usher.UsherException;
import dev.usher.session.OpenedAhead;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.LoginKeeper;
import dev.usher.token.Account;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sessions on one page of one account, loaded before anyone asks for them.
 *
 * <table>
 *   <caption>What ends a waiting session</caption>
 *   <tr><td>It is too old, or another session has written to the app<td>It is replaced
 *   <tr><td>Its page, the store or the server no longer has the login<td>It is passed over
 *   <tr><td>A logout, a failed open, or long with no taker<td>None is made until the next open
 * </table>
 */
public final class AheadPool implements OpenedAhead {
  private static final Logger LOG = LoggerFactory.getLogger(AheadPool.class);

  /** What an open must ask for to be given one. Whose it is to be does not matter. */
  public record Start(Account account, String url, SessionSettings settings) {
    public Start {
      settings = settings.ownedBy(null);
    }
  }

  /**
   * The bounds of a pool.
   *
   * @param unwantedAfter how long it goes on with no open; zero for ever
   */
  public record Limits(int count, Duration maxAge, Duration unwantedAfter) {}

  private record Waiting(ManagedSession session, Instant began, long writesBefore) {}

  private final Start page;
  private final Limits limits;
  private final ManagerScope shared;
  private final Consumer<ManagedSession> logIn;
  private final Deque<Waiting> ready = new ArrayDeque<>();
  private final AtomicLong writes = new AtomicLong();

  /** Tells of a logout while none waits, so that a replacement does not log in again unasked. */
  private @Nullable Waiting lastDropped;

  private long writesAtSweep;
  private Instant lastWanted;
  private boolean making;
  private boolean paused;
  private boolean unfit;
  private boolean closed;

  AheadPool(Start page, Limits limits, ManagerScope shared, Consumer<ManagedSession> logIn) {
    this.page = page;
    this.limits = limits;
    this.shared = shared;
    this.logIn = logIn;
    lastWanted = shared.clock().instant();
  }

  /** A session that is as good as a new one, if there is one. It never waits for one to load. */
  Optional<ManagedSession> take() {
    for (Waiting next = poll(); next != null; next = poll()) {
      if (isStillGood(next.session()) && isFresh(next)) {
        return Optional.of(next.session());
      }
      discard(next.session());
    }
    return Optional.empty();
  }

  private synchronized @Nullable Waiting poll() {
    dropStale();
    return ready.pollFirst();
  }

  private boolean isStillGood(ManagedSession session) {
    try {
      return session.keeper().orElseThrow().isStillGood(page.settings().waitForLogin());
    } catch (UsherException e) {
      LOG.debug("A session that was opened ahead could not be checked: {}", e.code());
      return false;
    }
  }

  private boolean isFresh(Waiting waiting) {
    return !waiting.session().isClosed()
        && waiting.writesBefore() == writes.get()
        && shared.clock().instant().isBefore(waiting.began().plus(limits.maxAge()));
  }

  /** An open has worked, so the account is in use and can be logged in. */
  synchronized void resume() {
    paused = unfit;
    lastDropped = null;
    lastWanted = shared.clock().instant();
    refill();
  }

  /** The app's data may have changed, so no page that was loaded before shows it. */
  void noteWrite() {
    writes.incrementAndGet();
  }

  /** One round of housekeeping. It reads the store. */
  void sweep() {
    boolean loggedOut =
        witnesses().stream()
            .flatMap(each -> each.session().keeper().stream())
            .anyMatch(LoginKeeper::isForgotten);
    synchronized (this) {
      Duration unwanted = Duration.between(lastWanted, shared.clock().instant());
      if (loggedOut
          || (!limits.unwantedAfter().isZero()
              && unwanted.compareTo(limits.unwantedAfter()) >= 0)) {
        pause();
      }
      dropStale();
      // While an agent is still writing, each new page would be stale at once.
      long seen = writes.get();
      if (seen == writesAtSweep) {
        refill();
      }
      writesAtSweep = seen;
    }
  }

  private synchronized List<Waiting> witnesses() {
    return Stream.concat(ready.stream(), Stream.ofNullable(lastDropped)).toList();
  }

  private void dropStale() {
    for (Waiting each : List.copyOf(ready)) {
      if (!isFresh(each)) {
        ready.remove(each);
        lastDropped = each;
        discard(each.session());
      }
    }
  }

  private void pause() {
    paused = true;
    lastDropped = null;
    ready.forEach(each -> discard(each.session()));
    ready.clear();
  }

  /** One at a time, so as to leave the machine to the sessions that are in use. */
  private void refill() {
    if (!making && !paused && !closed && ready.size() < limits.count()) {
      making = true;
      shared.workers().execute(this::make);
    }
  }

  private void make() {
    ManagedSession session = new ManagedSession(page.settings(), page.account(), null, shared);
    Waiting made = new Waiting(session, shared.clock().instant(), writes.get());
    boolean loaded = false;
    try {
      shared.registry().addAhead(session);
      logIn.accept(session);
      session.keeper().ifPresentOrElse(LoginKeeper::beforeFirstAct, this::giveUp);
      loaded = true;
    } catch (UsherException e) {
      if (!isClosed()) {
        LOG.warn("{} was not opened ahead: {}: {}", page.account(), e.code(), e.getMessage());
      }
    } finally {
      arrived(made, loaded);
    }
  }

  /** A login that is bound to its tab is not cached, so nothing would tell that it has ended. */
  private synchronized void giveUp() {
    LOG.warn("{} cannot be opened ahead: each session needs a login of its own.", page.account());
    unfit = true;
    pause();
  }

  private synchronized void arrived(Waiting made, boolean loaded) {
    making = false;
    paused |= !loaded;
    if (paused || closed || !isFresh(made)) {
      lastDropped = paused ? null : made;
      discard(made.session());
    } else {
      lastDropped = null;
      ready.addLast(made);
      refill();
    }
  }

  private void discard(ManagedSession session) {
    shared.workers().execute(session::close);
  }

  @Override
  public synchronized int ready() {
    return (int) ready.stream().filter(this::isFresh).count();
  }

  synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    pause();
  }
}
