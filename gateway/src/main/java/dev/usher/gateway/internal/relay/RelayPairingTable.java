package dev.usher.gateway.internal.relay;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.Side;
import dev.usher.store.internal.Statements;
import dev.usher.store.internal.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** The relay's registry. Codes, tokens, proxy passwords and hosts are kept only as digests. */
record RelayPairingTable(String tenant) {
  private static final Statements SQL = Statements.load(RelayPairingTable.class, "pairings.sql");

  record Standing(Member member, boolean revoked) {}

  long count(Transaction tx) {
    return tx.one(SQL.get("count"), row -> row.number("total"), tenant).orElseThrow();
  }

  void insert(Transaction tx, Relay.Offer offer, String commitment, Instant lapsesAt) {
    String code = digest(Codes.canonical(offer.code()));
    String token = digest(offer.token());
    tx.update(SQL.get("insert"), tenant, offer.pairing(), commitment, code, token, lapsesAt);
  }

  Optional<Relay.Claim> claim(Transaction tx, Secret code, Secret token, Instant lapsesAt) {
    return tx.one(
        SQL.get("claim"),
        row -> new Relay.Claim(row.text("id"), token, row.text("commitment")),
        digest(token),
        lapsesAt,
        tenant,
        digest(Codes.canonical(code)),
        tx.now());
  }

  Optional<Standing> byToken(Transaction tx, Secret token) {
    String digest = digest(token);
    return tx.one(
        SQL.get("by-token"),
        row -> {
          Side side = row.text("agent_token").equals(digest) ? Side.AGENT : Side.BROWSER;
          Member member = new Member(row.text("id"), side, row.flag("confirmed"));
          return new Standing(member, row.flag("revoked"));
        },
        tenant,
        digest,
        digest,
        tx.now());
  }

  boolean isLive(Transaction tx, String id) {
    return tx.one(SQL.get("live"), row -> row, tenant, id, tx.now()).isPresent();
  }

  List<String> live(Transaction tx) {
    return tx.list(SQL.get("all-live"), row -> row.text("id"), tenant, tx.now());
  }

  void confirm(Transaction tx, String id) {
    tx.update(SQL.get("confirm"), tenant, id);
  }

  void revoke(Transaction tx, String id, Instant lapsesAt) {
    tx.update(SQL.get("revoke"), lapsesAt, tenant, id);
    tx.update(SQL.get("withdraw-approvals"), tenant, id);
  }

  void approve(Transaction tx, String id, Secret password, Origin target, Instant expiresAt) {
    tx.update(SQL.get("approve"), tenant, id, digest(password, target), expiresAt);
  }

  boolean isApproved(Transaction tx, String id, Secret password, Origin target) {
    String digest = digest(password, target);
    return tx.one(SQL.get("approved"), row -> row, tenant, id, digest, tx.now()).isPresent();
  }

  long approvals(Transaction tx, String id) {
    return tx.one(SQL.get("count-approvals"), row -> row.number("total"), tenant, id).orElseThrow();
  }

  void sweep(Transaction tx) {
    tx.update(SQL.get("sweep"), tenant, tx.now());
    tx.update(SQL.get("sweep-approvals"), tenant, tx.now());
  }

  private static String digest(Secret secret) {
    return DigestUtils.sha256Hex(secret.reveal());
  }

  private static String digest(Secret password, Origin target) {
    return DigestUtils.sha256Hex(target.host() + "\n" + target.port() + "\n" + password.reveal());
  }
}
