package dev.usher.session.internal.parking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.session.internal.parking.ParkedLabel.AccountName;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One tenant's parked sessions. Only the worker that has claimed a row brings its session back, and
 * the row stays until that has worked, so a failure or a crash on the way loses nothing.
 */
public final class ParkedTable {
  private static final Statements SQL = Statements.load(ParkedTable.class, "parked.sql");
  private static final String TABLE = "usher_parked_sessions";

  /** How long the claim of a worker that has died keeps the others away. */
  private static final Duration CLAIM_LASTS = Duration.ofMinutes(2);

  private final Database database;
  private final String tenant;

  public ParkedTable(Database database, String tenant) {
    this.database = database;
    this.tenant = tenant;
  }

  /** A worker's hold on a row. Closing it lets go. */
  public final class Claim implements AutoCloseable {
    private final String token = UUID.randomUUID().toString();
    private final String id;
    private boolean deleted;

    private Claim(String id) {
      this.id = id;
    }

    /** Deletes the row, and says whether it was still this worker's. */
    public boolean delete() {
      deleted =
          database.transaction(tx -> tx.update(SQL.get("delete-claimed"), tenant, id, token)) > 0;
      return deleted;
    }

    @Override
    public void close() {
      if (!deleted) {
        database.write(tx -> tx.update(SQL.get("release"), tenant, id, token));
      }
    }
  }

  /** A session, and the claim under which it may be brought back. */
  public record Claimed(ParkedSession session, Claim claim) {}

  /** Stores a session, which no other worker can take until the claim is closed. */
  public Claim add(ParkedLabel label, ParkedSession session, Duration keepFor) {
    byte[] plain = ParkedJson.write(session).toString().getBytes(UTF_8);
    Claim claim = new Claim(label.id());
    Optional<AccountName> account = Optional.ofNullable(label.account());
    int added =
        database.transaction(
            tx -> {
              tx.update(SQL.get("delete-expired"), tx.now());
              return tx.update(
                  SQL.get("add"),
                  tenant,
                  label.id(),
                  label.lineage(),
                  label.owner(),
                  account.map(AccountName::env).orElse(null),
                  account.map(AccountName::user).orElse(null),
                  account.map(AccountName::key).orElse(null),
                  tx.now(),
                  tx.now().plus(keepFor),
                  claim.token,
                  tx.now().plus(CLAIM_LASTS),
                  tx.seal(plain, TABLE, tenant, label.id()));
            });
    if (added == 0) {
      throw TabReading.stays("another worker has parked a session with the same id");
    }
    return claim;
  }

  /**
   * Takes a session to bring it back, unless it is not there.
   *
   * @throws UsherException {@code conflict} while another worker has it
   */
  public Optional<Claimed> claim(ParkedLabel label) {
    String id = label.id();
    Claim claim = new Claim(id);
    Optional<byte[]> plain =
        database.transaction(
            tx -> {
              Optional<Row> found =
                  tx.one(SQL.get("content"), row -> row, tenant, id, label.lineage(), tx.now());
              if (found.isEmpty()) {
                return Optional.empty();
              }
              if (found.get().instant("claimed_until").isAfter(tx.now())) {
                throw new UsherException(
                    ErrorCode.CONFLICT,
                    "Another worker is parking session %s or bringing it back. Try again in a moment."
                        .formatted(id));
              }
              tx.update(SQL.get("claim"), claim.token, tx.now().plus(CLAIM_LASTS), tenant, id);
              return Optional.of(tx.unseal(found.get().bytes("sealed"), TABLE, tenant, id));
            });
    return plain
        .map(bytes -> JsonStrings.parse(new String(bytes, UTF_8)).orElseThrow())
        .map(json -> new Claimed(ParkedJson.read(label, json), claim));
  }

  public Optional<ParkedLabel> find(String id) {
    return database.read(tx -> tx.one(SQL.get("find"), ParkedTable::label, tenant, id, tx.now()));
  }

  public List<ParkedLabel> all() {
    return database.read(tx -> tx.list(SQL.get("all"), ParkedTable::label, tenant, tx.now()));
  }

  public List<ParkedLabel> ownedBy(String owner) {
    return database.read(
        tx -> tx.list(SQL.get("owned"), ParkedTable::label, tenant, owner, tx.now()));
  }

  /** Deletes a session whoever has claimed it, and says whether it was there. */
  public boolean delete(ParkedLabel label) {
    return database.transaction(
        tx -> tx.update(SQL.get("delete"), tenant, label.id(), label.lineage()) > 0);
  }

  public void deleteExpired() {
    database.write(tx -> tx.update(SQL.get("delete-expired"), tx.now()));
  }

  private static ParkedLabel label(Row row) {
    return new ParkedLabel(
        row.text("id"),
        row.text("lineage"),
        row.optionalText("owner_name").orElse(null),
        row.optionalText("env_name")
            .map(env -> new AccountName(env, row.text("user_name"), row.text("account_key")))
            .orElse(null));
  }
}
