package dev.usher.handoff.internal.roster;

import dev.usher.handoff.SessionSummary.State;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rosters of a tenant's nodes. One that has not been renewed lately is a dead node's. */
public record RosterTable(Database database, String tenant) {
  /** How often a node writes a row of this package that has not changed. */
  public static final Duration RENEWAL = Duration.ofSeconds(5);

  static final Duration SILENCE = Duration.ofSeconds(20);

  private static final Statements SQL = Statements.load(RosterTable.class, "rosters.sql");

  /** Of the nodes that list one desktop: that with its handoff, else the one that came first. */
  private static final Comparator<RosterEntry> BEST_INFORMED_FIRST =
      Comparator.comparing((RosterEntry entry) -> entry.handoff() == null)
          .thenComparing(entry -> entry.state() == State.STOPPED)
          .thenComparing(RosterEntry::since);

  private static final Comparator<RosterEntry> NEEDIEST_FIRST =
      Comparator.comparing(RosterEntry::state)
          .thenComparing(RosterEntry::since)
          .thenComparing(RosterEntry::key);

  public void save(String node, List<RosterEntry> entries) {
    database.write(
        tx -> {
          if (entries.isEmpty()) {
            tx.update(SQL.get("remove"), tenant, node);
            tx.update(SQL.get("purge"), tenant, tx.now().minus(SILENCE));
          } else {
            tx.update(SQL.get("save"), tenant, node, tx.now(), json().seal(tx, node, entries));
          }
        });
  }

  /** Each session and desktop once, with those that wait for a person first. */
  public List<RosterEntry> entries() {
    Map<String, RosterEntry> byKey = new HashMap<>();
    database.read(this::all).stream()
        .sorted(BEST_INFORMED_FIRST)
        .forEach(entry -> byKey.putIfAbsent(entry.key(), entry));
    return byKey.values().stream().sorted(NEEDIEST_FIRST).toList();
  }

  private List<RosterEntry> all(Transaction tx) {
    List<Row> rows = tx.list(SQL.get("live"), row -> row, tenant, tx.now().minus(SILENCE));
    return rows.stream()
        .map(row -> json().unseal(tx, row.text("node"), row.bytes("sealed"), RosterEntry[].class))
        .flatMap(Stream::of)
        .toList();
  }

  private SealedJson json() {
    return new SealedJson("usher_rosters", tenant);
  }
}
