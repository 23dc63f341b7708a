package dev.usher.handoff.internal.stored;

import dev.usher.handoff.internal.lease.Ending;
import dev.usher.internal.Retries;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * The lease of a surface that several processes use, as any of them reads it. Each client that has
 * met the surface keeps a row under the surface's key, and the agent is fenced while any row says
 * so. The row of a client that died while a person had control stays until a forced release.
 */
public final class SharedLease {
  private static final Statements SQL = Statements.load(SharedLease.class, "shared-leases.sql");
  private static final String SEPARATOR = "/";
  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final Duration ACKNOWLEDGING = Duration.ofMinutes(1);

  /**
   * What the store says.
   *
   * @param claims how many clients have asked a person or given one control; more than one is a
   *     race that the latecomer must give up
   * @param taken whether a person has taken over, connected or not
   */
  public record Reading(int claims, boolean taken) {
    public boolean fenced() {
      return claims > 0;
    }
  }

  private final Database database;
  private final String tenant;
  private final String rows;

  /** The key holds only letters, digits and hyphens. */
  public SharedLease(Database database, String tenant, String key) {
    this.database = database;
    this.tenant = tenant;
    this.rows = key + SEPARATOR + "%";
  }

  static String newRowId(String key) {
    return key + SEPARATOR + UUID.randomUUID();
  }

  static boolean isRowId(String id) {
    return id.contains(SEPARATOR);
  }

  public Reading read() {
    List<String> states =
        database.read(tx -> tx.list(SQL.get("claims"), row -> row.text("state"), tenant, rows));
    return new Reading(states.size(), states.stream().anyMatch(state -> !state.equals("WAITING")));
  }

  /**
   * Gives control back to the agent. A living owner is asked, so that the person's input stops
   * first; the claim of one that has died is removed once its silence proves that.
   *
   * @return false if an owner is alive and did not act
   */
  public boolean forceRelease() {
    HandoffTable handoffs = new HandoffTable(database, tenant, "none");
    DeadNodeDetector dead = new DeadNodeDetector();
    return Retries.until(
        PAUSE,
        ACKNOWLEDGING,
        "waiting for a release",
        () -> {
          List<String> open = database.transaction(this::dropOrphansAndListOpen);
          if (!open.isEmpty()) {
            open.forEach(id -> handoffs.want(id, Ending.FORCED));
            dead.confirm(handoffs.silentOwners()).stream()
                .filter(open::contains)
                .forEach(handoffs::reap);
          }
          return open.isEmpty();
        });
  }

  private List<String> dropOrphansAndListOpen(Transaction tx) {
    tx.update(SQL.get("drop-orphans"), tenant, rows, tenant);
    return tx.list(SQL.get("open-handoffs"), row -> row.text("id"), tenant, rows);
  }
}
