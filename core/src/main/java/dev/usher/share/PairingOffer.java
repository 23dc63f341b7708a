package dev.usher.share;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.channel.OwnKeys;
import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.PublicKeys;
import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.share.internal.mail.RelayMailbox;
import dev.usher.share.internal.relay.Deadline;
import dev.usher.share.internal.relay.RelayClient;
import dev.usher.share.internal.stored.PairingRow;
import dev.usher.share.internal.stored.ShareTables;
import dev.usher.store.internal.Transaction;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A pairing under way. Show the person the code, then the fingerprint, then wait for them to
 * confirm it. Nothing is saved before that. For one thread, except that any may close it.
 *
 * <pre>{@code
 * try (PairingOffer offer = shares.pair(relay, "Build bot")) {
 *   show(offer.code().reveal());
 *   show(offer.awaitFingerprint(Duration.ofMinutes(10)));
 *   offer.awaitConfirmation(Duration.ofMinutes(10));
 * }
 * }</pre>
 */
public final class PairingOffer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PairingOffer.class);

  private interface Reader<T> {
    T read(Parcel parcel) throws BadMessage;
  }

  private final ShareTables tables;
  private final String agentName;
  private final String label;
  private final OwnKeys keys = OwnKeys.generate();
  private final RelayClient.Offer offer;
  private @Nullable Channel channel;
  private boolean greeted;
  private volatile @Nullable Pairing confirmed;

  PairingOffer(ShareTables tables, RelayClient relay, String agentName, String label) {
    this.tables = tables;
    this.agentName = agentName;
    this.label = label;
    offer = relay.offer(keys.publicKeys().commitment());
  }

  /**
   * The code to enter in the extension, such as {@code 7KQ2-M9XD}. It works once, for 10 minutes.
   */
  public Secret code() {
    return offer.code();
  }

  /** The relay's address, which the person enters with the code. */
  public URI relay() {
    return offer.access().relay();
  }

  /**
   * Blocks until a browser has entered the code, and returns the twelve digits that it shows.
   *
   * @throws UsherException {@code timed_out}, or {@code declined} if the person gave up
   */
  public String awaitFingerprint(Duration timeout) {
    return meet(new Deadline(timeout)).fingerprint();
  }

  /**
   * Blocks until the person confirms the fingerprint, and saves the pairing. It becomes the default
   * unless a pairing that has not been revoked already is.
   *
   * @throws UsherException {@code timed_out}, or {@code declined} if they say that it differs
   */
  public Pairing awaitConfirmation(Duration timeout) {
    Pairing pairing = confirmed;
    if (pairing == null) {
      Deadline deadline = new Deadline(timeout);
      Channel met = meet(deadline);
      receive(deadline, parcel -> requireConfirmation(met, parcel));
      persist(deadline, () -> offer.access().confirm());
      new RelayMailbox(tables).dropRevoked();
      pairing = new Pairing(tables.transaction(tx -> save(tx, met)), List.of());
      confirmed = pairing;
    }
    return pairing;
  }

  /** Gives up a pairing that has not been confirmed, so that its code stops working. */
  @Override
  public void close() {
    if (confirmed == null) {
      try {
        offer.access().revoke();
      } catch (UsherException e) {
        LOG.debug("The relay will drop the unfinished pairing by itself: {}", e.getMessage());
      }
    }
  }

  private Channel meet(Deadline deadline) {
    Channel met = channel;
    if (met == null) {
      // Only the first keys count, and the agent's own are revealed only after them.
      PublicKeys browser = receive(deadline, parcel -> PublicKeys.fromHello(parcel.body()));
      met = new Channel(offer.pairing(), Side.AGENT, keys, browser);
      channel = met;
    }
    if (!greeted) {
      Parcel hello = new Parcel(offer.pairing(), keys.publicKeys().hello());
      Parcel name =
          met.seal(WireFormat.object().put("type", "introduce").put("name", agentName), now());
      persist(deadline, () -> List.of(hello, name).forEach(offer.access()::post));
      greeted = true;
    }
    return met;
  }

  private Parcel requireConfirmation(Channel met, Parcel parcel) throws BadMessage {
    if (!met.open(parcel.body(), now()).message().path("type").asText().equals("confirm")) {
      throw new BadMessage("it is not a confirmation");
    }
    return parcel;
  }

  private PairingRow save(Transaction tx, Channel met) {
    List<PairingRow> others = tables.pairings().all(tx);
    if (others.stream().anyMatch(other -> other.id().equals(met.pairing()))) {
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          "The relay at " + relay() + " tried to replace another pairing. Do not use it.");
    }
    List<String> taken = others.stream().map(PairingRow::label).toList();
    String free = label;
    for (int number = 2; taken.contains(free); number++) {
      free = label + "-" + number;
    }
    boolean isDefault = others.stream().noneMatch(PairingRow::isDefault);
    PairingRow row =
        new PairingRow(free, isDefault, tx.now(), agentName, offer.access(), met, null);
    tables.pairings().insert(tx, row);
    return row;
  }

  /** What the reader makes of the first parcel that it does not refuse. */
  private <T> T receive(Deadline deadline, Reader<T> reader) {
    while (true) {
      Parcel parcel = retry(deadline, relay -> relay.next(deadline.nextPoll()));
      persist(deadline, () -> offer.access().acknowledge(parcel));
      try {
        return reader.read(parcel);
      } catch (BadMessage e) {
        LOG.warn("Refused a message through {}: {}.", relay(), e.getMessage());
      }
      if (deadline.hasPassed()) {
        throw timedOut();
      }
    }
  }

  private void persist(Deadline deadline, Runnable call) {
    retry(
        deadline,
        relay -> {
          call.run();
          return Optional.of(relay);
        });
  }

  /** Repeats a call until it yields something, through any restart of the relay. */
  private <T> T retry(Deadline deadline, Function<RelayClient, Optional<T>> call) {
    do {
      try {
        Optional<T> result = call.apply(offer.access());
        if (result.isPresent()) {
          return result.get();
        }
        deadline.pause(true);
      } catch (RelayClient.Revoked e) {
        throw new UsherException(
            ErrorCode.DECLINED,
            "The person did not confirm the pairing. If the digits differed, do not use this relay.");
      } catch (UsherException e) {
        if (!RelayClient.mayPass(e)) {
          throw e.code() == ErrorCode.UNPAIRED ? timedOut() : e;
        }
        deadline.pause(false);
      }
    } while (!deadline.hasPassed());
    throw timedOut();
  }

  private Instant now() {
    return tables.database().now();
  }

  private static UsherException timedOut() {
    return new UsherException(
        ErrorCode.TIMED_OUT, "The pairing was not finished in time. Pair again for a new code.");
  }
}
