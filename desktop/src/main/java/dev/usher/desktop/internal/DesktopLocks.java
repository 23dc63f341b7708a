package dev.usher.desktop.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.desktop.internal.host.Lifecycle;
import dev.usher.desktop.internal.host.Run;
import dev.usher.handoff.internal.stored.SharedLease;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.MachineLocks;
import dev.usher.store.internal.StoreLock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Keeps agents in any process and a person apart on one run of a desktop.
 *
 * <p>An agent takes a lock, then reads the lease, then acts. A takeover writes the lease, then
 * waits for each lock to come free. So either the agent sees the lease and stops, or the person
 * waits until it has finished. A lock dies with its process, so a dead agent holds up no one.
 */
public final class DesktopLocks {
  private static final Duration WAIT = Duration.ofSeconds(60);

  final Run run;
  final String bot;
  final String tenant;
  private final SharedLease lease;

  public DesktopLocks(Run run, String bot, Database database, String tenant) {
    if (!run.store().equals(database.toString())) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The desktop of %s keeps its lease in the store %s, not %s. Use that store."
              .formatted(bot, run.store(), database));
    }
    this.run = run;
    this.bot = bot;
    this.tenant = tenant;
    lease = new SharedLease(database, tenant, run.id());
  }

  public SharedLease lease() {
    return lease;
  }

  /** Does one short thing as the agent, or fails with {@code human_has_control}. */
  public <T> T asAgent(Supplier<T> action) {
    try (StoreLock unused = fencedIfStoreFails(() -> lock("actions", WAIT))) {
      requireAgent();
      return action.get();
    }
  }

  /** Ends the run, unless the agent is fenced. A takeover that comes second finds it gone. */
  public void endAsAgent() {
    asAgent(
        () -> {
          Lifecycle.end(run);
          return run;
        });
  }

  void requireAgent() {
    if (fencedIfStoreFails(lease::read).fenced()) {
      throw new UsherException(
          ErrorCode.HUMAN_HAS_CONTROL,
          "A person has the desktop of " + bot + ", or has been asked to. Wait for the hand back.");
    }
  }

  private <T> T fencedIfStoreFails(Supplier<T> use) {
    try {
      return use.get();
    } catch (UsherException e) {
      if (e.code() != ErrorCode.STORE_UNAVAILABLE && e.code() != ErrorCode.STORE_UNREADABLE) {
        throw e;
      }
      throw new UsherException(
          ErrorCode.HUMAN_HAS_CONTROL,
          "The lease of the desktop of " + bot + " cannot be read, so a person may have it. Wait.",
          e);
    }
  }

  /** Held for as long as a session on the bot's browser has its fence down. */
  StoreLock driveBrowser() {
    return lock("browser calls", WAIT);
  }

  /** Held for as long as a session on the bot's browser is open. */
  Optional<StoreLock> attachBrowser() {
    return locks().tryLock("browser");
  }

  /** For a takeover whose lease is already written: returns once no agent is still acting. */
  void awaitAgents() {
    lock("actions", WAIT).close();
    driveBrowser().close();
  }

  private StoreLock lock(String what, Duration wait) {
    return locks().lock(what + " of the desktop of " + bot, wait);
  }

  /** The bot's and not the run's, so that restarts do not pile up lock files. */
  private MachineLocks locks() {
    return new MachineLocks(run.botFolder());
  }
}
