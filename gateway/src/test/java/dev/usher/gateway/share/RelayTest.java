package dev.usher.gateway.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.gateway.RelayOptions;
import dev.usher.gateway.share.RelayCaller.Answer;
import dev.usher.secret.Secret;
import dev.usher.share.ShareClient;
import dev.usher.share.internal.channel.WireFormat;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RelayTest extends RelayRig {
  private RelayCaller anyone;
  private RelayCaller bot;
  private RelayCaller browser;

  @BeforeEach
  void pairByHand() {
    anyone = new RelayCaller(url, "");
    Answer offer = anyone.offer();
    bot = anyone.as(offer.field("token"));
    browser = anyone.as(anyone.claim(offer.field("code")).field("token"));
    bot.call("PUT", "pairing", "");
  }

  @Test
  void codeWorksOnceHoweverItIsTypedAndOnlyForTenMinutes() {
    String code = anyone.offer().field("code");
    String typed = " " + code.toLowerCase(Locale.ROOT).replace('-', ' ').replace('0', 'O');
    assertThat(anyone.claim(typed).status()).isEqualTo(200);
    assertThat(anyone.claim(code).status()).isEqualTo(404);

    String late = anyone.offer().field("code");
    clock.advance(Duration.ofMinutes(10));
    assertThat(anyone.claim(late).status()).isEqualTo(404);
    assertThat(bot.peek().status()).as("a confirmed pairing stays").isEqualTo(204);
  }

  @Test
  void codeDoesNotYieldTheAgentsRights() {
    Answer offer = anyone.offer();
    Answer claim = anyone.claim(offer.field("code"));
    RelayCaller claimant = anyone.as(claim.field("token"));
    claimant.post(WireFormat.randomId(), "for the agent");

    assertThat(claim.body()).doesNotContain(offer.field("token"));
    assertThat(claimant.peek().status()).isEqualTo(204);
    assertThat(claimant.call("PUT", "pairing", "").status()).isEqualTo(403);
    assertThat(anyone.as(offer.field("code")).peek().status()).isEqualTo(401);
  }

  @Test
  void wrongCodesLockOutOnlyTheirSource() {
    String code = anyone.offer().field("code");
    for (int i = 0; i < 10; i++) {
      String spoofed = "203.0.113." + i + ", 2001:db8::" + i;
      assertThat(anyone.claim("0000-000" + i, "X-Forwarded-For", spoofed).status()).isEqualTo(404);
    }
    assertThat(anyone.claim(code, "X-Forwarded-For", "2001:db8::ff").status()).isEqualTo(429);

    assertThat(anyone.claim(code, "X-Forwarded-For", "198.51.100.7").status()).isEqualTo(200);
    assertThat(bot.call("GET", "messages", "", "X-Forwarded-For", "2001:db8::1").status())
        .isEqualTo(204);
  }

  @Test
  void messagesWaitInOrderThroughARestartUntilAcknowledged() {
    bot.post(WireFormat.randomId(), "first");
    bot.post(WireFormat.randomId(), "second");
    assertThat(browser.peek().field("body")).isEqualTo("first");

    restartRelay(RelayOptions.builder());

    assertThat(browser.take()).isEqualTo("first");
    assertThat(browser.take()).isEqualTo("second");
    assertThat(browser.peek().status()).isEqualTo(204);
  }

  @Test
  void repeatedIdIsDeliveredOnceEvenAfterItsAcknowledgement() {
    String id = WireFormat.randomId();
    bot.post(id, "once");
    bot.post(id, "twice");
    assertThat(browser.take()).isEqualTo("once");
    assertThat(bot.post(id, "thrice")).isEqualTo(204);
    assertThat(browser.peek().status()).isEqualTo(204);
  }

  @Test
  void messageIsKeptForADay() {
    bot.post(WireFormat.randomId(), "patient");
    clock.advance(Duration.ofHours(24).minusMillis(1));
    assertThat(browser.peek().status()).isEqualTo(200);
    clock.advance(Duration.ofMillis(1));
    assertThat(browser.peek().status()).isEqualTo(204);
  }

  @Test
  void fullQueueRefusesTheNewMessageAndKeepsTheOld() {
    for (int i = 0; i < 100; i++) {
      bot.post(WireFormat.randomId(), "number " + i);
    }
    assertThat(bot.post(WireFormat.randomId(), "one more")).isEqualTo(429);
    assertThat(browser.post(WireFormat.randomId(), "the other way")).isEqualTo(204);
    assertThat(browser.take()).isEqualTo("number 0");
    assertThat(bot.post(WireFormat.randomId(), "room again")).isEqualTo(204);
  }

  @Test
  void malformedAndOversizedMessagesAreRefused() {
    assertThat(bot.post(WireFormat.randomId(), "")).isEqualTo(400);
    assertThat(bot.post(WireFormat.randomId(), "nul\0")).isEqualTo(400);
    assertThat(bot.post("short-id", "text")).isEqualTo(404);
    assertThat(bot.post(WireFormat.randomId(), "x".repeat(WireFormat.MAX_MESSAGE + 1)))
        .isEqualTo(413);
    assertThat(anyone.call("POST", "claims", "{").status()).isEqualTo(400);
    assertThat(browser.peek().status()).isEqualTo(204);

    assertThat(browser.post(WireFormat.randomId(), "x".repeat(WireFormat.MAX_MESSAGE)))
        .isEqualTo(204);
    assertThat(bot.take()).hasSize(WireFormat.MAX_MESSAGE);
  }

  @Test
  void longPollReturnsWhatArrivesDuringIt() {
    CompletableFuture<Answer> poll =
        CompletableFuture.supplyAsync(() -> bot.call("GET", "messages?wait=25000", ""));
    browser.post(WireFormat.randomId(), "wake up");
    assertThat(poll.join().field("body")).isEqualTo("wake up");
  }

  @Test
  void socketPushesEachMessageAfterTheLastIsAcknowledgedAndClosesOnRevocation() throws Exception {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    String first = WireFormat.randomId();
    bot.post(first, "first");
    WebSocket socket = anyone.connect(heard);
    socket.sendText(WireFormat.object().put("token", browser.token()).toString(), true).join();
    assertThat(heard.take()).isEqualTo("{}");
    assertThat(heard.take()).contains(first);

    bot.post(WireFormat.randomId(), "second");
    socket.sendText("{}", true).join();
    assertThat(heard.take()).isEqualTo("{}");
    socket.sendText(WireFormat.object().put("ack", first).toString(), true).join();
    assertThat(heard.take()).contains("second");

    bot.call("DELETE", "pairing", "");
    assertThat(heard.take()).isEqualTo("closed 4410");
    assertThat(browser.peek().status()).isEqualTo(410);
  }

  @Test
  void socketWithAnUnknownTokenIsClosed() throws Exception {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    anyone.connect(heard).sendText("{\"token\":\"guess\"}", true).join();
    assertThat(heard.take()).isEqualTo("closed 4401");
  }

  @Test
  void webPagesCannotCallTheRelay() {
    assertThat(anyone.claim("0000-0000", "Origin", "https://site.example").status()).isEqualTo(403);
  }

  @Test
  void relayWithAKeyPairsOnlyAgentsThatKnowIt() {
    Secret key = Secret.of("the-operators-own-key");
    restartRelay(RelayOptions.builder().key(key));

    assertThatThrownBy(() -> agent.pair(url, "Bot")).hasMessageContaining("USHER_RELAY_KEY");
    ShareClient trusted = ShareClient.builder().store(agentStore).relayKey(key).build();
    assertThat(anyone.claim(trusted.pair(url, "Bot").code().reveal()).status()).isEqualTo(200);
  }
}
