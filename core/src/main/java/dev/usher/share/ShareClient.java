package dev.usher.share;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.LoginRequest.Status;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.share.internal.mail.RelayMailbox;
import dev.usher.share.internal.mail.TextLimits;
import dev.usher.share.internal.relay.RelayClient;
import dev.usher.share.internal.stored.PairingRow;
import dev.usher.share.internal.stored.PairingTable;
import dev.usher.share.internal.stored.RequestRow;
import dev.usher.share.internal.stored.ShareTables;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An agent's side of sharing: it pairs with people's browsers, and asks them for logins.
 *
 * <pre>{@code
 * ShareClient shares = ShareClient.builder().build();
 * LoginAsk ask = LoginAsk.forOrigins(List.of(Origin.of("https://app.example.com"))).build();
 * SharedLogin login = shares.request(ask).await();
 * }</pre>
 *
 * <p>Thread-safe. All it knows is in the store, so processes on one store and tenant are one agent,
 * and there is nothing to close.
 */
public final class ShareClient {
  private static final Logger LOG = LoggerFactory.getLogger(ShareClient.class);

  private final String tenant;
  private final ShareTables tables;
  private final RelayMailbox mailbox;
  private final @Nullable Secret relayKey;

  private ShareClient(Builder from) {
    tenant = from.tenant;
    tables =
        ShareTables.of(
            Database.of(from.store != null ? from.store : Store.standard()), from.tenant);
    mailbox = new RelayMailbox(tables);
    relayKey = from.relayKey;
  }

  /** Starts building a client. */
  public static Builder builder() {
    return new Builder();
  }

  /** The tenant whose pairings it uses. */
  public String tenant() {
    return tenant;
  }

  /**
   * Begins pairing with a browser, which is labelled {@code browser}, {@code browser-2} and so on.
   *
   * @param relay an https URL, or http on loopback
   * @param agentName what the person will see, in at most 60 characters
   * @throws UsherException {@code unreachable}, or {@code invalid_config} if the relay wants a key
   */
  public PairingOffer pair(URI relay, String agentName) {
    return offer(relay, agentName, "browser");
  }

  /**
   * As {@link #pair(URI, String)}, with a label to tell this browser from the agent's others.
   *
   * @throws UsherException {@code conflict} if the label is taken
   */
  public PairingOffer pair(URI relay, String agentName, String label) {
    String name = TextLimits.name("A pairing's label", label);
    mailbox.dropRevoked();
    if (pairings().stream().anyMatch(other -> other.label().equals(name))) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "A pairing is labelled " + name + ". Revoke it, or use another label.");
    }
    return offer(relay, agentName, name);
  }

  /** Whether the store holds any pairing. No relay is asked. */
  public boolean isPaired() {
    return !tables.read(tables.pairings()::all).isEmpty();
  }

  /** The pairings in the store, oldest first. No relay is asked: see {@link #refresh}. */
  public List<Pairing> pairings() {
    return tables.read(
        tx -> tables.pairings().all(tx).stream().map(row -> describe(tx, row)).toList());
  }

  /**
   * The pairing with this label or id, or the default one for null.
   *
   * @throws UsherException {@code unpaired} if there is none
   */
  public Pairing pairing(@Nullable String labelOrId) {
    return tables.read(tx -> describe(tx, choose(tx, labelOrId)));
  }

  /**
   * Catches up with each relay: sends what waited for it, takes in answers, and drops pairings that
   * were revoked.
   *
   * @return the pairings whose relay answered and knows them
   */
  public List<Pairing> refresh() {
    tables.read(tables.pairings()::farewells).forEach(this::sayFarewell);
    List<String> live =
        tables.read(tables.pairings()::all).stream()
            .filter(this::catchUp)
            .map(PairingRow::id)
            .toList();
    return pairings().stream().filter(pairing -> live.contains(pairing.id())).toList();
  }

  /** Makes this the pairing that asks go to unless they name another. */
  public void makeDefault(Pairing pairing) {
    tables.write(tx -> tables.pairings().makeDefault(tx, choose(tx, pairing.id()).id()));
  }

  /** Lets the pairing's next requests go direct again, though logins have failed. */
  public void clearProxiedOrigins(Pairing pairing) {
    tables.write(tx -> tables.pairings().clearProxied(tx, pairing.id()));
  }

  /**
   * Ends a pairing at once, by dropping its keys and requests. A login that was already shared
   * works until its site ends it, which logging out does not do on every site.
   *
   * @return whether the relay has heard; if not, {@link #refresh} tells it later
   */
  public boolean revoke(Pairing pairing) {
    return sayFarewell(
        tables.transaction(
            tx -> {
              PairingRow row = choose(tx, pairing.id());
              tables.pairings().delete(tx, row.id());
              return tables.pairings().addFarewell(tx, row);
            }));
  }

  /**
   * Shows a request in the person's browser, and returns without waiting for them. If the same
   * origins and account were asked for and no caller has had the outcome, that request is resumed.
   *
   * @throws UsherException {@code unpaired}; {@code unreachable}; or {@code invalid_config} if the
   *     ask is for the proxy and the relay has none that can serve it
   */
  public LoginRequest request(LoginAsk ask) {
    PairingRow pairing = tables.read(tx -> choose(tx, ask.pairing));
    // First, since the answer to an earlier run of this request may be waiting.
    if (!mailbox.tryExchange(pairing, Duration.ZERO)) {
      Optional<LoginRequest> earlier = tables.transaction(tx -> resume(tx, pairing, ask));
      if (earlier.isPresent()) {
        return earlier.get();
      }
      mailbox.exchange(pairing, Duration.ZERO);
    }
    boolean viaProxy = needsProxy(pairing, ask);
    LoginRequest request =
        tables.transaction(
            tx -> resume(tx, pairing, ask).orElseGet(() -> begin(tx, pairing, ask, viaProxy)));
    mailbox.tryExchange(pairing, Duration.ZERO);
    return request;
  }

  /** The requests that are open or ended in the last day, newest first. */
  public List<LoginRequest> requests() {
    List<RequestRow> rows =
        tables.transaction(
            tx -> {
              tables.sweep(tx);
              return tables.requests().all(tx);
            });
    return rows.stream().map(row -> new LoginRequest(tables, mailbox, row, true)).toList();
  }

  /** One of {@link #requests()}, by its id. */
  public Optional<LoginRequest> findRequest(String id) {
    return requests().stream().filter(request -> request.id().equals(id)).findFirst();
  }

  private PairingOffer offer(URI relay, String agentName, String label) {
    RelayClient client = new RelayClient(RelayClient.address(relay), relayKey);
    return new PairingOffer(tables, client, TextLimits.name("An agent's name", agentName), label);
  }

  private Pairing describe(Transaction tx, PairingRow row) {
    return new Pairing(row, tables.pairings().proxied(tx, row.id()));
  }

  private PairingRow choose(Transaction tx, @Nullable String wanted) {
    List<PairingRow> all = tables.pairings().all(tx);
    return all.stream()
        .filter(p -> wanted == null ? p.isDefault() : List.of(p.label(), p.id()).contains(wanted))
        .findFirst()
        .orElseThrow(() -> unpaired(wanted, all.stream().map(PairingRow::label).toList()));
  }

  /** With the default revoked, no other is picked unasked: it may be another person's browser. */
  private static UsherException unpaired(@Nullable String wanted, List<String> labels) {
    String missing = wanted == null ? "is the default" : "is named " + TextLimits.sentence(wanted);
    return new UsherException(
        ErrorCode.UNPAIRED,
        labels.isEmpty()
            ? "No browser is paired. Run usher share pair, and give the person the code."
            : "No pairing %s. Choose one of %s with --pairing or usher share use."
                .formatted(missing, labels));
  }

  private static String topic(LoginAsk ask) {
    List<String> origins = ask.origins.stream().map(Origin::toString).sorted().toList();
    return DigestUtils.sha256Hex(origins + "\n" + ask.viaProxy + "\n" + ask.account);
  }

  private boolean needsProxy(PairingRow pairing, LoginAsk ask) {
    List<Origin> marked = tables.read(tx -> tables.pairings().proxied(tx, pairing.id()));
    if (!ask.viaProxy && Collections.disjoint(marked, ask.origins)) {
      return false;
    }
    Optional<String> obstacle = pairing.access().proxyObstacle(ask.origins);
    if (obstacle.isPresent() && ask.viaProxy) {
      throw new UsherException(ErrorCode.INVALID_CONFIG, obstacle.get());
    }
    obstacle.ifPresent(why -> LOG.warn("Asking without the proxy, though a login failed. {}", why));
    return obstacle.isEmpty();
  }

  private Optional<LoginRequest> resume(Transaction tx, PairingRow pairing, LoginAsk ask) {
    tables.sweep(tx);
    Optional<RequestRow> earlier = tables.requests().resumable(tx, pairing.id(), topic(ask));
    earlier.filter(row -> row.status() == Status.WAITING).ifPresent(row -> send(tx, row, ask));
    return earlier.map(row -> new LoginRequest(tables, mailbox, row, true));
  }

  private LoginRequest begin(Transaction tx, PairingRow pairing, LoginAsk ask, boolean viaProxy) {
    RequestRow row =
        new RequestRow(
            WireFormat.randomId(),
            pairing.id(),
            ask.origins,
            viaProxy,
            tx.now().plusMillis(ask.timeout.toMillis()),
            Status.WAITING,
            "");
    tables.requests().insert(tx, row, topic(ask));
    send(tx, row, ask);
    return new LoginRequest(tables, mailbox, row, false);
  }

  /** Sends a request to the browser, unless it has been sent with this label. */
  private void send(Transaction tx, RequestRow row, LoginAsk ask) {
    if (!tables.requests().relabel(tx, row.id(), DigestUtils.sha256Hex(ask.label))) {
      return;
    }
    ObjectNode message =
        WireFormat.object()
            .put("type", "request")
            .put("request", row.id())
            .put("label", ask.label)
            .put("url", ask.url)
            .put("expiresAt", row.expiresAt().toEpochMilli())
            .put("proxy", row.viaProxy());
    ask.origins.forEach(origin -> message.withArray("/origins").add(origin.toString()));
    // Chosen again, in case it was revoked since.
    mailbox.queue(tx, choose(tx, row.pairing()), message);
  }

  private boolean catchUp(PairingRow pairing) {
    try {
      return mailbox.tryExchange(pairing, Duration.ZERO);
    } catch (UsherException e) {
      if (e.code() != ErrorCode.UNPAIRED) {
        throw e;
      }
      return false;
    }
  }

  private boolean sayFarewell(PairingTable.Farewell farewell) {
    try {
      farewell.access().revoke();
    } catch (UsherException e) {
      if (RelayClient.mayPass(e)) {
        return false;
      } else if (e.code() != ErrorCode.UNPAIRED) {
        throw e;
      }
    }
    tables.write(tx -> tables.pairings().removeFarewell(tx, farewell));
    return true;
  }

  /** Settings for a {@link ShareClient}. */
  public static final class Builder {
    private @Nullable Store store;
    private String tenant = Store.DEFAULT_TENANT;
    private @Nullable Secret relayKey;

    private Builder() {}

    /** Where pairings and requests are kept; by default {@link Store#standard()}. */
    public Builder store(Store store) {
      this.store = store;
      return this;
    }

    /** Whose pairings these are. Each tenant is an agent of its own. */
    public Builder tenant(String tenant) {
      this.tenant = tenant;
      return this;
    }

    /**
     * The operator's key, for a relay that wants one before it begins a pairing.
     *
     * @throws UsherException {@code invalid_config} unless it is visible ASCII
     */
    public Builder relayKey(Secret key) {
      if (!key.reveal().matches("[!-~]+")) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG, "A relay's key is ASCII, with no space or line break.");
      }
      relayKey = key;
      return this;
    }

    /** The client. */
    public ShareClient build() {
      return new ShareClient(this);
    }
  }
}
