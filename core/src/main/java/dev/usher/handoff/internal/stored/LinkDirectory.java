package dev.usher.handoff.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.handoff.internal.admission.UsedLink;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which gateway serves a link. The address is sealed, since whoever could change it would be sent
 * the link and all that the person types.
 */
public final class LinkDirectory {
  private static final Statements SQL = Statements.load(LinkDirectory.class, "leases.sql");
  private static final String TABLE = "usher_links";

  /**
   * An expired link is still listed, because whoever took over by it may reconnect.
   *
   * @param origin that gateway's public origin, if one with another public URL may serve the link.
   *     That is so only for a link that no agent has seen, as an agent can open such a gateway.
   */
  public record Entry(URI gateway, @Nullable String origin, boolean expired) {}

  /** A gateway of a cluster: where the others reach it, and where people do. */
  public record Address(URI nodeUrl, URI publicUrl) {}

  private final Database database;

  public LinkDirectory(Database database) {
    this.database = database;
  }

  static byte[] seal(Transaction tx, Address gateway, String tenant, ViewerLink link) {
    String origin = link.kind.isPrivate() ? " " + Origin.of(gateway.publicUrl) : "";
    return tx.seal((gateway.nodeUrl + origin).getBytes(UTF_8), TABLE, tenant, link.digest);
  }

  /** Keeps the link of a handoff that is ending, for {@link #findUsed}. */
  static void keepUsed(Transaction tx, String tenant, String lease, String handoff) {
    tx.update(SQL.get("keep-used"), tenant, lease, handoff);
  }

  /** What became of a link that a person used, in one of these tenants. */
  public Optional<UsedLink> findUsed(Secret token, Predicate<String> tenants) {
    return database
        .read(tx -> tx.one(SQL.get("find-used"), row -> row, ViewerLink.digest(token)))
        .filter(row -> tenants.test(row.text("tenant")))
        .map(row -> Ending.valueOf(row.text("ending")))
        .map(ending -> new UsedLink(ending.status, ending.givesBack()));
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
                      String[] urls = new String(url, UTF_8).split(" ", 2);
                      return new Entry(
                          URI.create(urls[0]), urls.length > 1 ? urls[1] : null, expired);
                    }));
  }
}
