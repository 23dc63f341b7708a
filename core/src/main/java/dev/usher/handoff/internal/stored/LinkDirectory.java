package dev.usher.handoff.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.util.Optional;

/**
 * Which gateway serves a link. The address is sealed, since whoever could change it would be sent
 * the link and all that the person types.
 */
public final class LinkDirectory {
  private static final Statements SQL = Statements.load(LinkDirectory.class, "leases.sql");
  private static final String TABLE = "usher_links";

  /** An expired link is still listed, because whoever took over by it may reconnect. */
  public record Entry(URI gateway, boolean expired) {}

  private final Database database;

  public LinkDirectory(Database database) {
    this.database = database;
  }

  static byte[] seal(Transaction tx, URI gateway, String tenant, String digest) {
    return tx.seal(gateway.toString().getBytes(UTF_8), TABLE, tenant, digest);
  }

  /**
   * Looks in every tenant: only the bearer of a link can name it, and its owner checks the rest.
   */
  public Optional<Entry> find(Secret token) {
    String digest = ViewerLink.digest(token);
    return database.read(
        tx ->
            tx.one(SQL.get("locate-link"), row -> row, digest)
                .map(
                    row -> {
                      byte[] url =
                          tx.unseal(row.bytes("sealed"), TABLE, row.text("tenant"), digest);
                      boolean expired = !row.instant("expires_at").isAfter(tx.now());
                      return new Entry(URI.create(new String(url, UTF_8)), expired);
                    }));
  }
}
