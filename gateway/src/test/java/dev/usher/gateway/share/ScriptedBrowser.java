package dev.usher.gateway.share;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.share.PairingOffer;
import dev.usher.share.internal.BadMessage;
import dev.usher.share.internal.Channel;
import dev.usher.share.internal.OwnKeys;
import dev.usher.share.internal.PublicKeys;
import dev.usher.share.internal.Side;
import dev.usher.share.internal.Wire;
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
    relay.post(Wire.randomId(), keys.publicKeys().hello());
    offer.awaitFingerprint(PATIENCE);
    PublicKeys agent = PublicKeys.fromHello(relay.take());
    return new ScriptedBrowser(
        relay, new Channel(claim.field("pairing"), Side.BROWSER, keys, agent), clock);
  }

  static ScriptedBrowser pair(PairingOffer offer, Clock clock) throws BadMessage {
    try (offer) {
      ScriptedBrowser browser = meet(offer, clock);
      browser.read();
      browser.send(Wire.object().put("type", "confirm"));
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
    relay.post(Wire.randomId(), envelope);
    return envelope;
  }

  static ObjectNode login(String request, String bundle) {
    ObjectNode login = Wire.object().put("type", "login").put("request", request);
    return login.set("bundle", Wire.trusted(bundle));
  }

  static ObjectNode decline(String request) {
    return Wire.object().put("type", "decline").put("request", request).put("reason", "person");
  }
}
