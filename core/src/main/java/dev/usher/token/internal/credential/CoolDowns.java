package dev.usher.token.internal.credential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.JsonNodes;
import dev.usher.internal.QuietJson;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import dev.usher.token.Account;
import dev.usher.token.internal.TokenAccess;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Remembers which credentials a server has refused, so that many agents with one stale password
 * cost the account one failed attempt. Any other password may be tried at once.
 */
public final class CoolDowns {
  private static final Statements SQL = Statements.load(CoolDowns.class, "cool-downs.sql");
  private static final String TABLE = "usher_cool_downs";

  private record CoolDown(String id, ErrorCode code, Instant end, Map<String, String> digests) {}

  private final Database database;
  private final String tenant;
  private final Duration length;

  public CoolDowns(Database database, String tenant, Duration length) {
    this.database = database;
    this.tenant = tenant;
    this.length = length;
  }

  /** Fails as the server did, if it has lately refused these credentials. */
  public void enforce(Account account, AttemptCredentials credentials) {
    for (CoolDown coolDown : running(account)) {
      if (credentials.match(coolDown.digests())) {
        String what =
            switch (coolDown.code()) {
              case LOCKED -> "found the account locked";
              case NOT_LOGGED_IN -> "left the page logged out";
              default -> "was refused";
            };
        throw new UsherException(
            coolDown.code(),
            ("The last login of %s %s, so the same credentials will not be sent again before %s."
                    + " Correct them, or force a login with --fresh or freshLogin.")
                .formatted(account, what, coolDown.end().truncatedTo(ChronoUnit.SECONDS)));
      }
    }
  }

  public void begin(Account account, Map<String, String> used, ErrorCode code) {
    String key = TokenAccess.get().serverKey(account);
    String id = UUID.randomUUID().toString();
    ObjectNode digests = JsonNodeFactory.instance.objectNode();
    used.forEach(digests::put);
    database.write(
        tx -> {
          byte[] sealed = tx.seal(digests.toString().getBytes(UTF_8), TABLE, tenant, key, id);
          Instant end = tx.now().plus(length);
          tx.update(SQL.get("delete-old-cool-downs"), tenant, tx.now());
          tx.update(SQL.get("add-cool-down"), tenant, key, id, code.name(), end, sealed);
        });
  }

  /** Lifts the cool-downs of credentials that have just worked. */
  public void end(Account account, AttemptCredentials credentials) {
    end(account, it -> credentials.digests().entrySet().containsAll(it.digests().entrySet()));
  }

  /** Lifts all of the account's. */
  public void endAll(Account account) {
    end(account, any -> true);
  }

  private void end(Account account, Predicate<CoolDown> which) {
    for (CoolDown coolDown : running(account)) {
      if (which.test(coolDown)) {
        database.write(
            tx ->
                tx.update(
                    SQL.get("delete-cool-down"),
                    tenant,
                    TokenAccess.get().serverKey(account),
                    coolDown.id()));
      }
    }
  }

  private List<CoolDown> running(Account account) {
    String key = TokenAccess.get().serverKey(account);
    return database.read(
        tx ->
            tx.list(SQL.get("find-cool-downs"), row -> read(tx, key, row), tenant, key, tx.now()));
  }

  private CoolDown read(Transaction tx, String key, Row row) {
    byte[] plain = tx.unseal(row.bytes("sealed"), TABLE, tenant, key, row.text("id"));
    Map<String, String> digests = new HashMap<>();
    JsonNodes.forEachProperty(
        QuietJson.parse(new String(plain, UTF_8)).orElseThrow(),
        (name, digest) -> digests.put(name, digest.asText()));
    return new CoolDown(
        row.text("id"), ErrorCode.valueOf(row.text("code")), row.instant("ends_at"), digests);
  }
}
