package dev.usher.share.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.net.Origin;
import dev.usher.share.LoginRequest.Status;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Login requests, and the logins that answered them. */
public record RequestTable(String tenant) {
  private static final Statements SQL = Statements.load(RequestTable.class, "requests.sql");
  private static final String LOGINS = "usher_share_login";
  private static final Duration KEPT_AFTER_EXPIRY = Duration.ofDays(1);

  /** Long enough for others who wait on the same request to read its login too. */
  private static final Duration KEPT_AFTER_RETURN = Duration.ofMinutes(10);

  public void insert(Transaction tx, RequestRow row, String topic) {
    String origins = row.origins().stream().map(Origin::toString).collect(joining(" "));
    tx.update(
        SQL.get("insert"),
        tenant,
        row.id(),
        row.pairing(),
        topic,
        origins,
        row.viaProxy(),
        tx.now(),
        row.expiresAt());
  }

  public Optional<RequestRow> find(Transaction tx, String id) {
    return tx.one(SQL.get("find"), RequestTable::read, tenant, id);
  }

  public List<RequestRow> all(Transaction tx) {
    return tx.list(SQL.get("all"), RequestTable::read, tenant);
  }

  /** Those that still wait for a person, oldest first. */
  public List<RequestRow> open(Transaction tx) {
    return tx.list(SQL.get("open"), RequestTable::read, tenant, tx.now());
  }

  public Optional<RequestRow> resumable(Transaction tx, String pairing, String topic) {
    return tx.one(SQL.get("resumable"), RequestTable::read, tenant, pairing, topic, tx.now());
  }

  /** Notes the digest of a request's label, and says whether it was another before. */
  public boolean relabel(Transaction tx, String id, String digest) {
    return tx.update(SQL.get("relabel"), digest, tenant, id, digest) == 1;
  }

  public void settle(Transaction tx, String id, Status status, String reason) {
    tx.update(SQL.get("settle"), status, reason, tenant, id);
  }

  /** A caller has the outcome, so the same ask makes a new request from now on. */
  public void markReturned(Transaction tx, String id) {
    Instant forgetAt = tx.now().plus(KEPT_AFTER_RETURN);
    tx.update(SQL.get("mark-returned"), tenant, id);
    tx.update(SQL.get("forget-login-by"), forgetAt, tenant, id, forgetAt);
  }

  public void keepLogin(Transaction tx, RequestRow request, JsonNode login) {
    byte[] sealed = tx.seal(login.toString().getBytes(UTF_8), LOGINS, tenant, request.id());
    Instant forgetAt = request.expiresAt().plus(KEPT_AFTER_EXPIRY);
    tx.update(SQL.get("keep-login"), tenant, request.id(), forgetAt, sealed);
  }

  public Optional<JsonNode> login(Transaction tx, String id) {
    return tx.one(SQL.get("login"), row -> row.bytes("sealed"), tenant, id)
        .map(
            stored -> WireFormat.trusted(new String(tx.unseal(stored, LOGINS, tenant, id), UTF_8)));
  }

  void sweep(Transaction tx) {
    tx.update(SQL.get("sweep"), tenant, tx.now().minus(KEPT_AFTER_EXPIRY));
    tx.update(SQL.get("sweep-logins"), tenant, tx.now());
  }

  private static RequestRow read(Row row) {
    return new RequestRow(
        row.text("id"),
        row.text("pairing"),
        Stream.of(row.text("origins").split(" ", -1)).map(Origin::of).toList(),
        row.flag("via_proxy"),
        row.instant("expires_at"),
        Status.valueOf(row.text("status")),
        row.text("reason"));
  }
}
