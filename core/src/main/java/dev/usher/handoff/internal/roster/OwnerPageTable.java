package dev.usher.handoff.internal.roster;

import dev.usher.store.internal.Database;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.util.List;

/** The gateways that serve an owner's page, so that every node can name it and keep agents off. */
public record OwnerPageTable(Database database) {
  /** The page's path, below a gateway's public URL. */
  public static final String PAGE = "owner";

  private static final Statements SQL = Statements.load(OwnerPageTable.class, "owner-pages.sql");

  /** A gateway, by its public URL, that serves a tenant's page. */
  public record Host(String tenant, URI gateway) {
    public URI page() {
      return gateway.resolve(PAGE);
    }
  }

  /** To be repeated at least every {@link RosterTable#RENEWAL}. */
  public void save(String id, Host host) {
    database.write(
        tx -> {
          byte[] sealed = json(host.tenant).seal(tx, id, host.gateway);
          tx.update(SQL.get("save"), host.tenant, id, tx.now(), sealed);
        });
  }

  public void remove(String id, Host host) {
    database.write(
        tx -> tx.update(SQL.get("remove"), host.tenant, id, tx.now().minus(RosterTable.SILENCE)));
  }

  /** Those of every tenant. */
  public List<Host> live() {
    return database.read(
        tx ->
            tx.list(SQL.get("live"), row -> row, tx.now().minus(RosterTable.SILENCE)).stream()
                .map(row -> read(tx, row))
                .toList());
  }

  private static Host read(Transaction tx, Row row) {
    String tenant = row.text("tenant");
    return new Host(
        tenant, json(tenant).unseal(tx, row.text("id"), row.bytes("sealed"), URI.class));
  }

  private static SealedJson json(String tenant) {
    return new SealedJson("usher_owner_pages", tenant);
  }
}
