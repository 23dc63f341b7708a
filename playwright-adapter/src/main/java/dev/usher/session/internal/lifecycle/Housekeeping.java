package dev.usher.session.internal.lifecycle;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.login.LoginKeeper;
import dev.usher.token.Account;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Parks or closes idle sessions, and has live ones report what their pages did with their logins.
 */
public final class Housekeeping implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
  private static final long AUDIT_SECONDS = 5;

  private final SessionRegistry registry;
  private final AheadPools ahead;
  private final @Nullable Parking parking;
  private final Duration idleTimeout;
  private final Executor workers;
  private final Set<LoginKeeper> sweeping = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("housekeeping"));

  public Housekeeping(
      SessionRegistry registry,
      AheadPools ahead,
      @Nullable Parking parking,
      Duration idleTimeout,
      Executor workers) {
    this.parking = parking;
    this.ahead = ahead;
    this.registry = registry;
    this.idleTimeout = idleTimeout;
    this.workers = workers;
    Futures.ignore(timer.scheduleWithFixedDelay(() -> Futures.ignore(sweep()), 1, 1, SECONDS));
  }

  public Duration idleTimeout() {
    return idleTimeout;
  }

  /** One round. Whatever may block goes to a worker, so one session cannot delay the next. */
  public synchronized CompletableFuture<?> sweep() {
    return all(Stream.concat(registry.all().stream().flatMap(this::chores), ahead.chores()));
  }

  /** As {@link #auditSessionsOf}, once every write that the app's sessions have sent is noted. */
  public void catchUpOn(Account account) {
    Origin app = Origin.of(account.env().app());
    registry.all().stream()
        .filter(ManagedSession::isOpen)
        .filter(
            session ->
                session.account().filter(own -> Origin.of(own.env().app()).equals(app)).isPresent())
        .forEach(session -> session.lastContext().link().control().flush());
    auditSessionsOf(account);
  }

  /** Makes sure that a token which an open page has rotated is not given to the next session. */
  public void auditSessionsOf(Account account) {
    Stream<Runnable> audits =
        registry.all().stream()
            .flatMap(session -> session.keeper().stream())
            .filter(keeper -> sameUser(keeper.login().account(), account) && keeper.needsAudit())
            .map(keeper -> keeper::auditIfNeeded);
    Futures.await(
        all(audits).completeOnTimeout(null, AUDIT_SECONDS, SECONDS),
        Duration.ofSeconds(2 * AUDIT_SECONDS),
        "checking the open sessions of " + account);
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  private Stream<Runnable> chores(ManagedSession session) {
    if (session.isAbandoned()) {
      return Stream.of(session::closeIfAbandoned);
    }
    if (parking != null && parking.isDue(session)) {
      return Stream.of(() -> parking.tryToPark(session));
    }
    if (!idleTimeout.isZero() && session.idleFor().compareTo(idleTimeout) >= 0) {
      return Stream.of(() -> session.closeIfIdle(idleTimeout));
    }
    return session.keeper().stream()
        .filter(keeper -> keeper.needsSweep() && sweeping.add(keeper))
        .map(keeper -> () -> sweep(keeper));
  }

  private void sweep(LoginKeeper keeper) {
    try {
      keeper.sweep();
    } finally {
      sweeping.remove(keeper);
    }
  }

  private CompletableFuture<Void> all(Stream<Runnable> chores) {
    return CompletableFuture.allOf(
        chores
            .map(chore -> CompletableFuture.runAsync(() -> quietly(chore), workers))
            .toArray(CompletableFuture<?>[]::new));
  }

  private static void quietly(Runnable chore) {
    try {
      chore.run();
    } catch (UsherException e) {
      LOG.debug("A session could not be tidied: {}", e.toString());
    }
  }

  private static boolean sameUser(Account one, Account other) {
    return one.username().equals(other.username()) && one.env().realm().equals(other.env().realm());
  }
}
