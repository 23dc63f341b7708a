package dev.usher.share.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.channel.OwnKeys;
import dev.usher.share.internal.channel.PublicKeys;
import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.share.internal.relay.RelayClient;
import dev.usher.store.internal.Row;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** An agent's pairings. Deleting one deletes its requests, logins and mail with it. */
public record PairingTable(String tenant) {
  private static final Statements SQL = Statements.load(PairingTable.class, "pairings.sql");
  private static final String PAIRINGS = "usher_share_pairing";
  private static final String FAREWELLS = "usher_share_farewell";

  /** All that is left of a revoked pairing until its relay has heard. */
  public record Farewell(String id, RelayClient access) {}

  public List<PairingRow> all(Transaction tx) {
    return tx.list(SQL.get("all"), row -> row, tenant).stream().map(row -> read(tx, row)).toList();
  }

  public Optional<PairingRow> find(Transaction tx, String id) {
    return all(tx).stream().filter(row -> row.id().equals(id)).findFirst();
  }

  public void insert(Transaction tx, PairingRow row) {
    byte[] sealed = seal(tx, secrets(row), PAIRINGS, row.id());
    tx.update(
        SQL.get("insert"), tenant, row.id(), row.label(), row.isDefault(), row.pairedAt(), sealed);
  }

  public void reseal(Transaction tx, PairingRow row) {
    tx.update(SQL.get("reseal"), seal(tx, secrets(row), PAIRINGS, row.id()), tenant, row.id());
  }

  public void makeDefault(Transaction tx, String id) {
    tx.update(SQL.get("make-default"), id, tenant);
  }

  public void delete(Transaction tx, String id) {
    tx.update(SQL.get("delete"), tenant, id);
  }

  public List<Origin> proxied(Transaction tx, String id) {
    return tx.list(SQL.get("proxied"), row -> Origin.of(row.text("origin")), tenant, id);
  }

  public void markProxied(Transaction tx, String id, List<Origin> origins) {
    origins.forEach(origin -> tx.update(SQL.get("mark-proxied"), tenant, id, origin.toString()));
  }

  public void clearProxied(Transaction tx, String id) {
    tx.update(SQL.get("clear-proxied"), tenant, id);
  }

  public List<Farewell> farewells(Transaction tx) {
    return tx.list(SQL.get("farewells"), row -> row, tenant).stream()
        .map(row -> new Farewell(row.text("id"), access(unseal(tx, row, FAREWELLS))))
        .toList();
  }

  public Farewell addFarewell(Transaction tx, PairingRow row) {
    byte[] sealed = seal(tx, json(row.access()), FAREWELLS, row.id());
    tx.update(SQL.get("add-farewell"), tenant, row.id(), sealed);
    return new Farewell(row.id(), row.access());
  }

  public void removeFarewell(Transaction tx, Farewell farewell) {
    tx.update(SQL.get("remove-farewell"), tenant, farewell.id());
  }

  private static ObjectNode secrets(PairingRow row) {
    Channel channel = row.channel();
    ObjectNode json =
        json(row.access())
            .put("agentName", row.agentName())
            .put("sealKey", channel.own().sealKey().reveal())
            .put("signKey", channel.own().signKey().reveal())
            .put("peerSealKey", channel.peer().sealKey())
            .put("peerSignKey", channel.peer().signKey());
    if (row.proxy() != null) {
      json.put("proxy", row.proxy().address().toString())
          .put("proxyPassword", row.proxy().password().orElseThrow().reveal());
    }
    return json;
  }

  private PairingRow read(Transaction tx, Row row) {
    String id = row.text("id");
    JsonNode json = unseal(tx, row, PAIRINGS);
    OwnKeys own = new OwnKeys(secret(json, "sealKey"), secret(json, "signKey"));
    PublicKeys peer =
        new PublicKeys(json.path("peerSealKey").asText(), json.path("peerSignKey").asText());
    ProxyServer proxy =
        json.has("proxy")
            ? ProxyServer.of(json.path("proxy").asText())
                .withCredentials(id, secret(json, "proxyPassword"))
            : null;
    return new PairingRow(
        row.text("label"),
        row.flag("is_default"),
        row.instant("paired_at"),
        json.path("agentName").asText(),
        access(json),
        new Channel(id, Side.AGENT, own, peer),
        proxy);
  }

  private static ObjectNode json(RelayClient access) {
    return WireFormat.object()
        .put("relay", access.relay().toString())
        .put("token", requireNonNull(access.token()).reveal());
  }

  private static RelayClient access(JsonNode json) {
    return new RelayClient(URI.create(json.path("relay").asText()), secret(json, "token"));
  }

  private static Secret secret(JsonNode json, String name) {
    return Secret.of(json.path(name).asText());
  }

  private byte[] seal(Transaction tx, JsonNode json, String table, String id) {
    return tx.seal(json.toString().getBytes(UTF_8), table, tenant, id);
  }

  private JsonNode unseal(Transaction tx, Row row, String table) {
    return WireFormat.trusted(
        new String(tx.unseal(row.bytes("sealed"), table, tenant, row.text("id")), UTF_8));
  }
}
