package dev.usher.share.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.LoginRequest;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.channel.OwnKeys;
import dev.usher.share.internal.channel.PublicKeys;
import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.share.internal.stored.RequestRow;
import dev.usher.testing.Checkout;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds in every build. {@code scripts/fuzz} searches on from them. */
class RelayMessageFuzzTest {
  private static final Origin SHOP = Origin.of(URI.create("https://shop.example"));
  private static JsonNode vectors;
  private static Channel agent;

  @BeforeAll
  static void pair() throws IOException {
    vectors = WireFormat.trusted(Files.readString(Checkout.path("docs/share-vectors.json")));
    agent =
        new Channel(
            vectors.path("pairing").asText(),
            Side.AGENT,
            new OwnKeys(
                Secret.of(vectors.at("/agent/sealPrivateKey").asText()),
                Secret.of(vectors.at("/agent/signSeed").asText())),
            new PublicKeys(
                vectors.at("/browser/sealKey").asText(), vectors.at("/browser/signKey").asText()));
  }

  static Stream<byte[]> seeds() {
    return Stream.of(
            vectors.at("/fromBrowser/envelope").toString(),
            agent.peer().hello(),
            """
            {"bundle": {"version": 1, "cookies": [{"name": "a", "value": "b", "domain": "shop.example", "path": "/"}],
              "origins_storage": {}, "env": {"userAgent": "A", "locale": "de-DE", "timezone": "Europe/Berlin", "viewport": {"width": 800, "height": 600}}},
             "leftOut": ["A: b."], "proxy": {"server": "http://relay.example:3128", "password": "p"}}""")
        .map(seed -> seed.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void fuzz(byte[] bytes) {
    whatComesThroughTheRelayIsReadOrIsABadMessage(bytes);
  }

  @MethodSource("seeds")
  @ParameterizedTest(name = "seed {index}")
  void whatComesThroughTheRelayIsReadOrIsABadMessage(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    Instant time = Instant.ofEpochMilli(vectors.path("time").asLong());
    unlessBad(() -> PublicKeys.fromHello(text).commitment());
    unlessBad(
        () ->
            assertThat(agent.open(text, time).plaintext().reveal())
                .isEqualTo(vectors.at("/fromBrowser/plaintext").asText()));
    for (boolean viaProxy : List.of(false, true)) {
      RequestRow request =
          new RequestRow(
              "id",
              agent.pairing(),
              List.of(SHOP),
              viaProxy,
              time,
              LoginRequest.Status.values()[0],
              "");
      unlessBad(
          () ->
              assertThat(Bundle.read(WireFormat.parse(text), request).state().origins())
                  .isSubsetOf(List.of(SHOP)));
    }
  }

  private interface Reading {
    void run() throws BadMessage;
  }

  private static void unlessBad(Reading reading) {
    try {
      reading.run();
    } catch (BadMessage e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }
}
