package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import dev.usher.token.internal.flow.Outage;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * Keeps every process that shares the store away from a server that has said it is down or busy.
 * One bad answer is often a blip, so the first costs no pause unless the server asks for one. Each
 * that follows doubles it.
 */
final class OutagePauses {
  private static final Statements SQL = Statements.load(OutagePauses.class, "pauses.sql");
  private static final Duration SHORTEST = Duration.ofSeconds(1);
  private static final Duration LONGEST = Duration.ofSeconds(30);
  private static final Duration LONGEST_ASKED_FOR = Duration.ofHours(1);

  /** An outage this long after the last pause ended is a new one. */
  private static final Duration MEMORY = Duration.ofMinutes(1);

  private record Pause(long outages, Instant end, boolean running) {}

  private final Database database;
  private final String tenant;

  OutagePauses(Database database, String tenant) {
    this.database = database;
    this.tenant = tenant;
  }

  /** Does work at the account's server, unless that is to be left alone and it is not forced. */
  <T> T around(Caller caller, boolean forced, Supplier<T> work) {
    Optional<Pause> last = database.read(tx -> find(tx, caller));
    if (!forced && last.isPresent() && last.get().running()) {
      throw new Outage(
          ErrorCode.UNREACHABLE,
          ("The server of %s answered that it is down or busy, so it will not be asked again before"
                  + " %s. Try again then, or force a login with --fresh or freshLogin.")
              .formatted(
                  caller.account(),
                  last.get().end().plusMillis(999).truncatedTo(ChronoUnit.SECONDS)));
    }
    T result;
    try {
      result = work.get();
    } catch (Outage outage) {
      if (outage.status() != 0) {
        database.write(tx -> lengthen(tx, caller, outage.retryAfter()));
      }
      throw outage;
    }
    if (last.isPresent()) {
      end(caller);
    }
    return result;
  }

  void end(Caller caller) {
    database.write(tx -> tx.update(SQL.get("delete-pause"), tenant, caller.serverKey()));
  }

  /** How many outages in a row the account has met. */
  long outages(Caller caller) {
    return database.read(tx -> find(tx, caller)).map(Pause::outages).orElse(0L);
  }

  private void lengthen(Transaction tx, Caller caller, Duration askedFor) {
    long earlier = find(tx, caller).map(Pause::outages).orElse(0L);
    Duration own = Duration.ZERO;
    if (earlier > 0) {
      long doubled = Math.min(LONGEST.toMillis(), SHORTEST.toMillis() << Math.min(earlier - 1, 16));
      own = Duration.ofMillis(ThreadLocalRandom.current().nextLong(doubled * 3 / 4, doubled + 1));
    }
    Duration pause =
        Collections.max(List.of(own, Collections.min(List.of(askedFor, LONGEST_ASKED_FOR))));
    tx.update(SQL.get("delete-old-pauses"), tenant, tx.now().minus(MEMORY));
    tx.update(SQL.get("put-pause"), tenant, caller.serverKey(), earlier + 1, tx.now().plus(pause));
  }

  private Optional<Pause> find(Transaction tx, Caller caller) {
    Instant now = tx.now();
    return tx.one(
        SQL.get("find-pause"),
        row ->
            new Pause(
                row.number("outages"), row.instant("ends_at"), row.instant("ends_at").isAfter(now)),
        tenant,
        caller.serverKey(),
        now.minus(MEMORY));
  }
}
