package dev.usher.share.internal.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.internal.TextFiles;
import dev.usher.secret.Secret;
import dev.usher.testing.Checkout;
import java.time.Duration;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelTest {
  private static final JsonNode VECTORS =
      WireFormat.trusted(
          TextFiles.read(Checkout.path("docs/share-vectors.json"), 1 << 20, ErrorCode.IO_ERROR));
  private static final Instant TIME = Instant.ofEpochMilli(VECTORS.path("time").asLong());
  private static final Channel AGENT = end(Side.AGENT);
  private static final Channel BROWSER = end(Side.BROWSER);
  private static final String GENUINE = VECTORS.at("/fromBrowser/envelope").toString();

  private static Channel end(Side side) {
    JsonNode own = VECTORS.path(side.toString());
    JsonNode peer = VECTORS.path(side.other().toString());
    return new Channel(
        VECTORS.path("pairing").asText(),
        side,
        new OwnKeys(
            Secret.of(own.path("sealPrivateKey").asText()),
            Secret.of(own.path("signSeed").asText())),
        new PublicKeys(peer.path("sealKey").asText(), peer.path("signKey").asText()));
  }

  @Test
  void keysCommitmentAndFingerprintMatchTheVectors() {
    assertThat(AGENT.own().publicKeys()).isEqualTo(BROWSER.peer());
    assertThat(BROWSER.peer().commitment()).isEqualTo(VECTORS.path("commitment").asText());
    assertThat(AGENT.fingerprint())
        .isEqualTo(VECTORS.path("fingerprint").asText())
        .isEqualTo(BROWSER.fingerprint());
  }

  @Test
  void vectorsOpenInBothDirections() throws BadMessage {
    assertThat(AGENT.open(GENUINE, TIME).plaintext().reveal())
        .isEqualTo(VECTORS.at("/fromBrowser/plaintext").asText());
    assertThat(
            BROWSER.open(VECTORS.at("/fromAgent/envelope").toString(), TIME).plaintext().reveal())
        .isEqualTo(VECTORS.at("/fromAgent/plaintext").asText());
  }

  @Test
  void everyBoundFieldIsSigned() {
    assertRefused(envelope().put("id", WireFormat.randomId()).toString(), TIME, "forged");
    assertRefused(envelope().put("time", TIME.toEpochMilli() + 1).toString(), TIME, "forged");
    assertRefused(envelope().put("v", 2).toString(), TIME, "another version");
  }

  @Test
  void messageCannotBeMovedToAnotherPairingOrDirectionEvenWithTheSameKeys() {
    Channel other = new Channel(WireFormat.randomId(), Side.BROWSER, BROWSER.own(), BROWSER.peer());
    Channel swapped = new Channel(AGENT.pairing(), Side.AGENT, BROWSER.own(), BROWSER.peer());
    for (Channel sender : new Channel[] {other, swapped}) {
      ObjectNode sealed = WireFormat.trusted(sender.seal(WireFormat.object(), TIME).body());
      assertRefused(sealed.toString(), TIME, "another version, pairing or direction");
      sealed.put("pairing", AGENT.pairing()).put("from", "browser");
      assertRefused(sealed.toString(), TIME, "forged");
    }
  }

  @Test
  void anotherSignerIsRefusedThoughItSealsToTheRightKey() {
    Channel stranger =
        new Channel(AGENT.pairing(), Side.BROWSER, OwnKeys.generate(), BROWSER.peer());
    assertRefused(stranger.seal(WireFormat.object(), TIME).body(), TIME, "forged");
  }

  @Test
  void oldEarlyAndOversizedMessagesAreRefused() {
    assertRefused(GENUINE, TIME.plus(Channel.MAX_AGE).plusMillis(1), "too old");
    assertRefused(GENUINE, TIME.minus(Duration.ofMinutes(61)), "clock");
    assertRefused(GENUINE + " ".repeat(WireFormat.MAX_MESSAGE), TIME, "too large");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[]", "{", "{}", "{\"v\":1}"})
  void textThatIsNoEnvelopeIsRefused(String text) {
    assertRefused(text, TIME, "it is");
  }

  @Property(tries = 300, seed = "6")
  void noEditYieldsAnotherMessage(
      @ForAll @IntRange(max = 10_000) int place,
      @ForAll @CharRange(from = ' ', to = '~') char replacement)
      throws BadMessage {
    StringBuilder edited = new StringBuilder(GENUINE);
    edited.setCharAt(place % GENUINE.length(), replacement);
    Channel.Opened opened;
    try {
      opened = AGENT.open(edited.toString(), TIME);
    } catch (BadMessage refused) {
      return;
    }
    assertThat(opened).isEqualTo(AGENT.open(GENUINE, TIME));
  }

  private static ObjectNode envelope() {
    return WireFormat.trusted(GENUINE);
  }

  private static void assertRefused(String text, Instant now, String why) {
    assertThatThrownBy(() -> AGENT.open(text, now))
        .isInstanceOf(BadMessage.class)
        .hasMessageContaining(why);
  }
}
