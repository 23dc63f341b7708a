package dev.usher.token.internal.grant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Digests;
import dev.usher.internal.QuietJson;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One tenant's stored logins. */
public final class LoginTable {
  private static final Statements SQL = Statements.load(LoginTable.class, "logins.sql");

  private static final String TABLE = "usher_logins";

  /** A refresh token often outlives the login's own expiry, but seldom by this much. */
  private static final Duration KEPT_AFTER_EXPIRY = Duration.ofDays(90);

  /** A stored login, without its secrets. */
  public record Listing(String key, LoginLabel label, Instant updatedAt, Instant expiresAt) {}

  private final Database database;
  private final String tenant;

  public LoginTable(Database database, String tenant) {
    this.database = database;
    this.tenant = tenant;
  }

  @Nullable Grant load(LoginKey owner) {
    String key = owner.login();
    return database
        .read(
            tx ->
                tx.one(SQL.get("find-login"), row -> row.bytes("sealed"), tenant, key)
                    .map(bytes -> tx.unseal(bytes, TABLE, tenant, key)))
        .map(plain -> read(owner, plain))
        .orElse(null);
  }

  private static Grant read(LoginKey owner, byte[] plain) {
    return QuietJson.parse(new String(plain, UTF_8))
        .map(GrantJson::read)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.STORE_UNREADABLE,
                    "The stored login of %s is damaged. Log out to discard it."
                        .formatted(owner.shown())));
  }

  /**
   * Replaces or deletes the row, if it still holds {@code old} (or nothing, for null), or if
   * forced.
   */
  void put(
      LoginKey owner, @Nullable Grant old, @Nullable Grant next, Predicate<Transaction> forced) {
    database.write(
        tx -> {
          Optional<String> found =
              tx.one(SQL.get("find-login"), row -> row.text("grant_id"), tenant, owner.login());
          if (!found.equals(Optional.ofNullable(old).map(Grant::id)) && !forced.test(tx)) {
            return;
          }
          if (next == null) {
            tx.update(SQL.get("delete-login"), tenant, owner.login());
          } else {
            put(tx, owner, next);
          }
        });
  }

  private void put(Transaction tx, LoginKey owner, Grant grant) {
    String key = owner.login();
    LoginLabel label = owner.label();
    ObjectNode json = GrantJson.write(grant);
    label.write(json.putObject("label"));
    byte[] sealed = tx.seal(json.toString().getBytes(UTF_8), TABLE, tenant, key);
    tx.update(SQL.get("delete-old-logins"), tenant, tx.now().minus(KEPT_AFTER_EXPIRY), tx.now());
    tx.update(
        SQL.get("put-login"),
        tenant,
        key,
        owner.account(),
        grant.id(),
        grant.life().end(),
        sealed,
        label.remembered() ? callerKey(label.caller()) : null);
  }

  /** Every login, but for remembered ones that have ended. */
  public List<Listing> list(Instant now) {
    return database.read(
        tx -> tx.list(SQL.get("list-logins"), row -> listing(tx, row), tenant, now));
  }

  /** The remembered logins of one caller, or those that all callers share. */
  public List<Listing> remembered(Optional<String> caller, Instant now) {
    return database.read(
        tx ->
            tx.list(
                SQL.get("list-remembered"),
                row -> listing(tx, row),
                tenant,
                now,
                callerKey(caller)));
  }

  private Listing listing(Transaction tx, Row row) {
    String key = row.text("login_key");
    JsonNode json = readable(tx, row, key).orElse(MissingNode.getInstance());
    return new Listing(
        key,
        LoginLabel.read(json.path("label")),
        Instant.ofEpochMilli(json.path("start").asLong()),
        row.instant("expires_at"));
  }

  /** One damaged row must not hide the others. */
  private Optional<JsonNode> readable(Transaction tx, Row row, String key) {
    try {
      return QuietJson.parse(new String(tx.unseal(row.bytes("sealed"), TABLE, tenant, key), UTF_8));
    } catch (UsherException e) {
      if (e.code() != ErrorCode.STORE_UNREADABLE) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static String callerKey(Optional<String> caller) {
    return caller.map(name -> Digests.of("caller", name)).orElse("all");
  }

  /** Deletes one login, and says whether it was there. */
  public boolean delete(String key) {
    return database.transaction(tx -> tx.update(SQL.get("delete-login"), tenant, key) > 0);
  }

  /** Deletes the account's logins, through whatever proxy, and says whether it had any. */
  public boolean deleteAll(String accountKey) {
    return database.transaction(
        tx -> tx.update(SQL.get("delete-logins-of-account"), tenant, accountKey) > 0);
  }
}
