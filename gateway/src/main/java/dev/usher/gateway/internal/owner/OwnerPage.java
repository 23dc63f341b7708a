package dev.usher.gateway.internal.owner;

import dev.usher.gateway.internal.WebServer;
import dev.usher.handoff.internal.roster.OwnerControls;
import dev.usher.handoff.internal.roster.OwnerPageTable;
import dev.usher.handoff.internal.roster.RosterTable;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import dev.usher.token.TokenManager;
import java.net.URI;
import java.time.Duration;

/** One tenant's page, mounted on a gateway's server. */
public final class OwnerPage implements AutoCloseable {
  /**
   * What the page is made from.
   *
   * @param clustered whether this gateway can pass a link's socket on to any other
   */
  public record Settings(
      Store store, String tenant, Secret passcode, Duration signInLifetime, boolean clustered) {}

  private final OwnerPageTable.Host host;
  private final OwnerPagePresence presence;
  private final TokenManager tokens;

  public OwnerPage(WebServer server, Settings settings) {
    Database database = Database.of(settings.store);
    String tenant = settings.tenant;
    host = new OwnerPageTable.Host(tenant, server.publicUrl());
    presence = new OwnerPagePresence(new OwnerPageTable(database), host);
    tokens = TokenManager.builder().store(settings.store).tenant(tenant).build();
    OwnerControls controls =
        new OwnerControls(
            new RosterTable(database, tenant), settings.clustered ? server.publicUrl() : null);
    OwnerSignIns signIns =
        new OwnerSignIns(database, tenant, settings.passcode, settings.signInLifetime);
    server.mount(new OwnerRoutes(server, signIns, new OwnerActions(controls, tokens)));
  }

  public URI address() {
    return host.page();
  }

  @Override
  public void close() {
    presence.close();
    tokens.close();
  }
}
