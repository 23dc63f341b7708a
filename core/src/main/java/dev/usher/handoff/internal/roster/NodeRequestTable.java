package dev.usher.handoff.internal.roster;

import dev.usher.ErrorCode;
import dev.usher.handoff.internal.roster.NodeRequest.Reply;
import dev.usher.internal.Threads;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Carries requests to nodes, and their replies back, through the store. So a node needs no address,
 * and only a holder of the store's key can ask. A request is carried out at most once.
 */
public record NodeRequestTable(Database database, String tenant) {
  private static final Statements SQL = Statements.load(NodeRequestTable.class, "requests.sql");
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** Longer than any sender waits, so an older request is that of a sender who has died. */
  private static final Duration LIFE = Duration.ofMinutes(1);

  /** A request for a node. */
  record Letter(String node, NodeRequest request) {}

  /** Sends them all, and returns a reply for each, which for a silent node is a failure. */
  Map<Letter, Reply> ask(List<Letter> letters, Duration patience) {
    Map<String, Letter> sent = new HashMap<>();
    letters.forEach(letter -> sent.put(UUID.randomUUID().toString(), letter));
    database.write(tx -> send(tx, sent));
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      while (System.nanoTime() - deadline < 0
          && !database.read(tx -> sent.keySet().stream().allMatch(id -> isAnswered(tx, id)))) {
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for a worker", e);
    }
    return database.transaction(
        tx -> {
          Map<Letter, Reply> replies = new HashMap<>();
          sent.forEach((id, letter) -> replies.put(letter, collect(tx, id)));
          return replies;
        });
  }

  /** The requests that wait for a node, by id. Each is returned once. */
  public Map<String, NodeRequest> take(String node) {
    if (database.read(tx -> sentTo(tx, node)).isEmpty()) {
      return Map.of();
    }
    return database.transaction(
        tx -> {
          Map<String, NodeRequest> taken = new HashMap<>();
          for (Row row : sentTo(tx, node)) {
            String id = row.text("id");
            tx.update(SQL.get("take"), tenant, id);
            taken.put(id, json().unseal(tx, id, row.bytes("sealed"), NodeRequest.class));
          }
          return taken;
        });
  }

  public void answer(String id, Reply reply) {
    database.write(tx -> tx.update(SQL.get("answer"), json().seal(tx, id, reply), tenant, id));
  }

  private void send(Transaction tx, Map<String, Letter> letters) {
    tx.update(SQL.get("purge"), tenant, tx.now().minus(LIFE.multipliedBy(2)));
    letters.forEach(
        (id, letter) -> {
          byte[] sealed = json().seal(tx, id, letter.request());
          tx.update(SQL.get("send"), tenant, id, letter.node(), tx.now(), sealed);
        });
  }

  private List<Row> sentTo(Transaction tx, String node) {
    return tx.list(SQL.get("sent-to"), row -> row, tenant, node, tx.now().minus(LIFE));
  }

  private boolean isAnswered(Transaction tx, String id) {
    return tx.list(SQL.get("find"), row -> row.text("state"), tenant, id).contains("ANSWERED");
  }

  private Reply collect(Transaction tx, String id) {
    Row row = tx.one(SQL.get("find"), found -> found, tenant, id).orElse(null);
    tx.update(SQL.get("remove"), tenant, id);
    if (row != null && row.text("state").equals("ANSWERED")) {
      return json().unseal(tx, id, row.bytes("sealed"), Reply.class);
    }
    return new Reply(
        ErrorCode.TIMED_OUT,
        row != null && row.text("state").equals("SENT")
            ? "Its worker did not answer, so nothing was done. The worker may have stopped."
            : "Its worker has not finished yet. Look again in a moment.",
        false);
  }

  private SealedJson json() {
    return new SealedJson("usher_node_requests", tenant);
  }
}
