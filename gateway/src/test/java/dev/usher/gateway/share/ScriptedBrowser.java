package dev.usher.gateway.share;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.share.PairingOffer;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.channel.OwnKeys;
import dev.usher.share.internal.channel.PublicKeys;
import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;

/** The browser's half of the protocol, for saying things that the real extension never would. */
record ScriptedBrowser(RelayCaller relay, Channel channel, Clock clock) {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Enters the offer's code, and stops short of confirming. */
  static ScriptedBrowser meet(PairingOffer offer, Clock clock) throws BadMessage {
    RelayCaller anyone = new RelayCaller(URI.create(offer.relay() + "/"), "");
    RelayCaller.Answer claim = anyone.claim(offer.code().reveal());
    RelayCaller relay = anyone.as(claim.field("token"));
    OwnKeys keys = OwnKeys.generate();
    relay.post(WireFormat.randomId(), keys.publicKeys().hello());
    offer.awaitFingerprint(PATIENCE);
    PublicKeys agent = PublicKeys.fromHello(relay.take());
    return new ScriptedBrowser(
        relay, new Channel(claim.field("pairing"), Side.BROWSER, keys, agent), clock);
  }

  static ScriptedBrowser pair(PairingOffer offer, Clock clock) throws BadMessage {
    try (offer) {
      ScriptedBrowser browser = meet(offer, clock);
      browser.read();
      browser.send(WireFormat.object().put("type", "confirm"));
      offer.awaitConfirmation(PATIENCE);
      return browser;
    }
  }

  JsonNode read() throws BadMessage {
    return channel.open(relay.take(), clock.instant()).message();
  }

  /** Returns the envelope that it sent. */
  String send(JsonNode message) {
    String envelope = channel.seal(message, clock.instant()).body();
    relay.post(WireFormat.randomId(), envelope);
    return envelope;
  }

  static ObjectNode login(String request, String bundle) {
    ObjectNode login = WireFormat.object().put("type", "login").put("request", request);
    return login.set("bundle", WireFormat.trusted(bundle));
  }

  static ObjectNode decline(String request) {
    return WireFormat.object()
        .put("type", "decline")
        .put("request", request)
        .put("reason", "person");
  }
}
