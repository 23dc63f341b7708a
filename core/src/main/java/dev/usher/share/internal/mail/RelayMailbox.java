package dev.usher.share.internal.mail;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.UsherException;
import dev.usher.share.LoginRequest.Status;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.share.internal.relay.RelayClient;
import dev.usher.share.internal.stored.PairingRow;
import dev.usher.share.internal.stored.RequestRow;
import dev.usher.share.internal.stored.ShareTables;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves messages between the store and a relay. A message is saved before it is sent, and saved
 * before it is acknowledged, so any process may stop at any point and another carries on.
 */
public final class RelayMailbox {
  private static final Logger LOG = LoggerFactory.getLogger(RelayMailbox.class);
  private static final Pattern ANSWER = Pattern.compile("login|decline");
  private static final Pattern REASON = Pattern.compile("[a-z]{1,20}");

  /** As many as an honest relay holds, so that another kind cannot keep a caller for ever. */
  private static final int MOST_AT_ONCE = 100;

  private final ShareTables tables;

  public RelayMailbox(ShareTables tables) {
    this.tables = tables;
  }

  public void queue(Transaction tx, PairingRow pairing, JsonNode message) {
    tables.mail().queue(tx, pairing.id(), pairing.channel().seal(message, tx.now()));
  }

  /** Sends what waits, then takes in what has come, waiting this long for the first of it. */
  public void exchange(PairingRow pairing, Duration wait) {
    RelayClient relay = pairing.access();
    try {
      for (Parcel parcel : tables.read(tx -> tables.mail().unsent(tx, pairing.id()))) {
        relay.post(parcel);
        tables.write(tx -> tables.mail().sent(tx, pairing.id(), parcel.id()));
      }
      Optional<Parcel> next = relay.next(wait);
      for (int taken = 0; next.isPresent() && taken < MOST_AT_ONCE; taken++) {
        Parcel parcel = next.get();
        tables
            .transaction(tx -> refusal(tx, pairing, parcel))
            .ifPresent(why -> LOG.warn("Refused a message through {}: {}.", relay.relay(), why));
        // A refused message is acknowledged too, or it would block the queue.
        relay.acknowledge(parcel);
        next = relay.next(Duration.ZERO);
      }
    } catch (RelayClient.Revoked e) {
      tables.write(tx -> tables.pairings().delete(tx, pairing.id()));
      throw e;
    }
  }

  /** As {@link #exchange}, but false if the relay failed in a way that may pass. */
  public boolean tryExchange(PairingRow pairing, Duration wait) {
    try {
      exchange(pairing, wait);
      return true;
    } catch (UsherException e) {
      if (!RelayClient.mayPass(e)) {
        throw e;
      }
      LOG.debug("{}", e.getMessage());
      return false;
    }
  }

  /** Drops each pairing that its relay knows to be revoked. No other failure matters here. */
  public void dropRevoked() {
    for (PairingRow pairing : tables.read(tables.pairings()::all)) {
      try {
        exchange(pairing, Duration.ZERO);
      } catch (UsherException e) {
        LOG.debug("Pairing {}: {}", pairing.label(), e.getMessage());
      }
    }
  }

  private Optional<String> refusal(Transaction tx, PairingRow pairing, Parcel parcel) {
    try {
      Channel.Opened opened = pairing.channel().open(parcel.body(), tx.now());
      // Not worth a warning: two processes of one agent often fetch the same message.
      if (!tables.mail().wasSeen(tx, pairing.id(), opened.id())) {
        apply(tx, pairing, opened.message());
        tables.mail().see(tx, pairing.id(), opened.id(), opened.time().plus(Channel.MAX_AGE));
      }
      return Optional.empty();
    } catch (BadMessage e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** Everything that can refuse the message comes before the first write. */
  private void apply(Transaction tx, PairingRow pairing, JsonNode message) throws BadMessage {
    String type = WireFormat.field(message, "type", ANSWER);
    RequestRow request =
        tables
            .requests()
            .find(tx, WireFormat.field(message, "request", WireFormat.ID))
            .filter(row -> row.pairing().equals(pairing.id()) && row.status() == Status.WAITING)
            .orElseThrow(() -> new BadMessage("it answers no open request"));
    if (type.equals("decline")) {
      String reason = WireFormat.field(message, "reason", REASON);
      tables.requests().settle(tx, request.id(), Status.DECLINED, reason);
      return;
    }
    Bundle bundle = Bundle.read(message, request);
    tables.requests().settle(tx, request.id(), Status.SHARED, "");
    tables.requests().keepLogin(tx, request, message);
    if (bundle.proxy() != null) {
      tables.pairings().reseal(tx, pairing.withProxy(bundle.proxy()));
    }
  }
}
