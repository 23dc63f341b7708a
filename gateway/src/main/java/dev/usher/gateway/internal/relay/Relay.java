package dev.usher.gateway.internal.relay;

import static org.eclipse.jetty.http.HttpStatus.FORBIDDEN_403;
import static org.eclipse.jetty.http.HttpStatus.GONE_410;
import static org.eclipse.jetty.http.HttpStatus.NOT_FOUND_404;
import static org.eclipse.jetty.http.HttpStatus.NOT_IMPLEMENTED_501;
import static org.eclipse.jetty.http.HttpStatus.TOO_MANY_REQUESTS_429;
import static org.eclipse.jetty.http.HttpStatus.UNAUTHORIZED_401;

import com.google.crypto.tink.subtle.Random;
import dev.usher.gateway.internal.proxy.EgressProxy;
import dev.usher.gateway.internal.proxy.ProxySettings;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The relay's rules: who is paired with whom, what waits for whom, and who may use the proxy. */
public final class Relay implements AutoCloseable {
  static final Duration TO_PAIR = Duration.ofMinutes(10);
  static final Duration MESSAGES_KEPT = Duration.ofHours(24);
  static final Duration APPROVALS_KEPT = Duration.ofDays(30);
  static final int MAX_WAITING = 100;

  /** A side that was offline this long is told "unknown" instead of "revoked". */
  private static final Duration REVOCATIONS_KEPT = Duration.ofDays(90);

  private static final int MAX_PAIRINGS = 10_000;
  private static final int MAX_A_DAY = 10_000;
  private static final int MAX_APPROVALS = 1000;
  private static final long MAX_WAITING_BYTES = 32L << 20;
  private static final long MAX_BYTES_IN_ALL = 1L << 30;

  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);

  record Offer(String pairing, Secret token, Secret code) {}

  record Claim(String pairing, Secret token, String commitment) {}

  private final Database database;
  private final RelayPairingTable pairings;
  private final QueueTable queues;
  private final PairingSignals bells = new PairingSignals();
  private final @Nullable EgressProxy proxy;
  private final ScheduledExecutorService lookout =
      Executors.newSingleThreadScheduledExecutor(Threads.named("relay"));

  /** Starts the proxy too, if there are settings for one. */
  public Relay(Database database, String tenant, @Nullable ProxySettings proxySettings) {
    this.database = database;
    RelayPairingTable table = new RelayPairingTable(tenant);
    pairings = table;
    queues = new QueueTable(tenant);
    proxy =
        proxySettings == null
            ? null
            : new EgressProxy(
                proxySettings,
                (pairing, password, target) ->
                    database.read(tx -> table.isApproved(tx, pairing, password, target)));
    var unused = lookout.scheduleWithFixedDelay(this::lookAround, 1, 1, TimeUnit.SECONDS);
  }

  public Optional<URI> proxyAddress() {
    return Optional.ofNullable(proxy).map(EgressProxy::address);
  }

  PairingSignals bells() {
    return bells;
  }

  Offer offer(String commitment) {
    Offer offer = new Offer(WireFormat.randomId(), newToken(), Codes.random());
    return database.transaction(
        tx -> {
          sweep(tx);
          requireRoom(pairings.count(tx) < MAX_PAIRINGS);
          pairings.insert(tx, offer, commitment, tx.now().plus(TO_PAIR));
          return offer;
        });
  }

  /** Spends the code. What it yields speaks for the browser only. */
  Claim claim(Secret code) {
    Secret token = newToken();
    return database
        .transaction(tx -> pairings.claim(tx, code, token, tx.now().plus(TO_PAIR)))
        .orElseThrow(() -> new RelayRefusal(NOT_FOUND_404, "The code is wrong, used or too old."));
  }

  Member member(Secret token) {
    RelayPairingTable.Standing standing =
        database
            .read(tx -> pairings.byToken(tx, token))
            .orElseThrow(() -> new RelayRefusal(UNAUTHORIZED_401, "No pairing has this token."));
    if (standing.revoked()) {
      throw revoked();
    }
    return standing.member();
  }

  void confirm(Member member) {
    requireSide(member, Side.AGENT);
    database.write(tx -> pairings.confirm(tx, member.pairing()));
  }

  void revoke(Member member) {
    Duration remembered = member.confirmed() ? REVOCATIONS_KEPT : TO_PAIR;
    database.write(
        tx -> {
          queues.clear(tx, member.pairing());
          pairings.revoke(tx, member.pairing(), tx.now().plus(remembered));
        });
    cutOff(member.pairing());
  }

  /** Once this returns, the parcel is on disk. An id that was posted before is ignored. */
  void post(Member sender, Parcel parcel) {
    String pairing = sender.pairing();
    Side recipient = sender.side().other();
    int size = parcel.body().length();
    database.write(
        tx -> {
          requireLive(tx, pairing);
          sweep(tx);
          if (queues.has(tx, pairing, recipient, parcel.id())) {
            return;
          }
          QueueTable.Load load = queues.load(tx, pairing, recipient);
          requireRoom(load.waiting() < MAX_WAITING && load.remembered() < MAX_A_DAY);
          requireRoom(load.bytes() + size <= MAX_WAITING_BYTES);
          requireRoom(queues.bytesInAll(tx) + size <= MAX_BYTES_IN_ALL);
          queues.add(tx, pairing, recipient, parcel, tx.now().plus(MESSAGES_KEPT));
        });
    bells.ring(pairing);
  }

  Optional<Parcel> next(Member member) {
    return database.read(tx -> queues.oldest(tx, member.pairing(), member.side()));
  }

  void acknowledge(Member member, String id) {
    database.write(tx -> queues.acknowledge(tx, member.pairing(), member.side(), id));
    // Another process of the same agent may be waiting for what this one has just saved.
    bells.ring(member.pairing());
  }

  /** Refuses unless the proxy could serve these origins. */
  EgressProxy proxyFor(Member member, List<Origin> origins) {
    if (proxy == null) {
      throw new RelayRefusal(NOT_IMPLEMENTED_501, "This relay runs no proxy.");
    }
    if (!member.confirmed() || !origins.stream().allMatch(proxy::mayReach)) {
      throw new RelayRefusal(FORBIDDEN_403, "The proxy may not reach one of these hosts.");
    }
    return proxy;
  }

  /** Only the browser approves: the agent cannot widen what its proxy reaches. */
  URI approve(Member member, Secret password, List<Origin> origins) {
    requireSide(member, Side.BROWSER);
    URI address = proxyFor(member, origins).address();
    String pairing = member.pairing();
    return database.transaction(
        tx -> {
          requireLive(tx, pairing);
          for (Origin origin : origins) {
            pairings.approve(tx, pairing, password, origin, tx.now().plus(APPROVALS_KEPT));
          }
          requireRoom(pairings.approvals(tx, pairing) <= MAX_APPROVALS);
          return address;
        });
  }

  @Override
  public void close() {
    lookout.shutdown();
    if (proxy != null) {
      proxy.close();
    }
  }

  /** Notices what other relays on the same store have done, and pairings that have lapsed. */
  private void lookAround() {
    Set<String> present = new HashSet<>(bells.pairings());
    if (proxy != null) {
      present.addAll(proxy.pairings());
    }
    if (present.isEmpty()) {
      return;
    }
    try {
      present.removeAll(Set.copyOf(database.read(pairings::live)));
      present.forEach(this::cutOff);
      database.read(queues::pairingsWithMail).forEach(bells::ring);
    } catch (RuntimeException e) {
      // It must not end the schedule. Callers hear of a failing store by their own calls.
      LOG.debug("The relay could not look at its store", e);
    }
  }

  private void cutOff(String pairing) {
    bells.ring(pairing);
    if (proxy != null) {
      proxy.disconnect(pairing);
    }
  }

  private void sweep(Transaction tx) {
    pairings.sweep(tx);
    queues.sweep(tx);
  }

  /** A revocation may have come between the call's token check and its transaction. */
  private void requireLive(Transaction tx, String pairing) {
    if (!pairings.isLive(tx, pairing)) {
      throw revoked();
    }
  }

  private static void requireSide(Member member, Side side) {
    if (member.side() != side) {
      throw new RelayRefusal(FORBIDDEN_403, "Only the " + side + " may do this.");
    }
  }

  private static void requireRoom(boolean room) {
    if (!room) {
      throw new RelayRefusal(TOO_MANY_REQUESTS_429, "The relay has no room for more.");
    }
  }

  private static RelayRefusal revoked() {
    return new RelayRefusal(GONE_410, "The pairing was revoked.");
  }

  private static Secret newToken() {
    return Secret.of(WireFormat.encode(Random.randBytes(32)));
  }
}
