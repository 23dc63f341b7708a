package dev.usher.gateway.share;

import static dev.usher.gateway.share.ScriptedBrowser.PATIENCE;
import static dev.usher.gateway.share.ScriptedBrowser.decline;
import static dev.usher.gateway.share.ScriptedBrowser.login;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.gateway.RelayOptions;
import dev.usher.net.Origin;
import dev.usher.share.LoginAsk;
import dev.usher.share.LoginRequest;
import dev.usher.share.LoginRequest.Status;
import dev.usher.share.Pairing;
import dev.usher.share.PairingOffer;
import dev.usher.share.ShareClient;
import dev.usher.share.SharedLogin;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.state.Cookie;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The agent and the relay together, on either database. */
abstract class ShareClientContract extends RelayRig {
  static final Origin APP = Origin.of("https://app.example.com");
  static final LoginAsk ASK = ask().build();
  static final String BUNDLE =
      "{\"version\":1,\"cookies\":[{\"name\":\"sid\",\"value\":\"s3cret\",\"domain\":\"app.example.com\"}]}";

  static LoginAsk.Builder ask() {
    return LoginAsk.forOrigins(List.of(APP)).label("Read the orders");
  }

  static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  @Test
  void pairingIsSavedOnlyOnceThePersonConfirms() throws BadMessage {
    try (PairingOffer offer = agent.pair(url, "Build bot")) {
      ScriptedBrowser browser = ScriptedBrowser.meet(offer, clock);
      assertThat(browser.read().path("name").asText()).isEqualTo("Build bot");
      assertThat(offer.awaitFingerprint(PATIENCE)).isEqualTo(browser.channel().fingerprint());
      browser.relay().post(WireFormat.randomId(), "{\"type\":\"confirm\"}");
      assertFails(ErrorCode.TIMED_OUT, () -> offer.awaitConfirmation(Duration.ZERO));

      browser.relay().call("DELETE", "pairing", "");
      assertFails(ErrorCode.DECLINED, () -> offer.awaitConfirmation(PATIENCE));
    }
    assertFails(ErrorCode.UNPAIRED, () -> agent.request(ASK));
  }

  @Test
  void loginArrivesAndItsReportGoesBack() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    assertThat(browser.read().path("label").asText()).isEqualTo("Read the orders");
    browser.send(login(request.id(), BUNDLE));

    SharedLogin login = request.await();
    login.reportFailed("Still on the login page");

    assertThat(login.state().cookies()).extracting(Cookie::name).containsExactly("sid");
    assertThat(login.toString()).doesNotContain("s3cret");
    JsonNode report = browser.read();
    assertThat(report.path("ok").booleanValue()).isFalse();
    assertThat(report.path("message").asText()).isEqualTo("Still on the login page");
    assertThat(agent.pairing(null).proxiedOrigins()).containsExactly(APP);
    assertThat(agent.request(ASK).isViaProxy()).as("this relay has no proxy").isFalse();
  }

  @Test
  void askingAgainResumesUntilTheOutcomeHasBeenKept() throws BadMessage {
    ScriptedBrowser browser = pair();
    String id = agent.request(ASK).id();
    browser.read();
    assertThat(agent.request(ASK).id()).isEqualTo(id);
    assertThat(browser.relay().peek().status()).as("the person is asked once").isEqualTo(204);
    assertThat(agent.request(ask().account("bob").build()).id()).isNotEqualTo(id);

    browser.send(login(id, BUNDLE));
    assertFails(
        ErrorCode.IO_ERROR, () -> agent.request(ASK).poll(PATIENCE, login -> login.write(folder)));
    assertThat(agent.request(ASK).poll(Duration.ZERO)).isPresent();
    assertThat(agent.request(ASK).isResumed()).isFalse();
  }

  @Test
  void manyWaitersRaiseOneRequestAndAllGetItsLogin() throws BadMessage {
    ScriptedBrowser browser = pair();
    List<LoginRequest> requests =
        Stream.generate(() -> inThread(() -> agent.request(ASK))).limit(4).toList().stream()
            .map(CompletableFuture::join)
            .toList();
    List<CompletableFuture<SharedLogin>> waiters =
        requests.stream().map(request -> inThread(request::await)).toList();

    browser.send(login(browser.read().path("request").asText(), BUNDLE));

    assertThat(waiters)
        .allSatisfy(waiter -> assertThat(waiter.join().state().cookies()).hasSize(1));
    assertThat(agent.requests()).hasSize(1);
  }

  @Test
  void declineWhileNoOneWaitedIsStillReported() throws BadMessage {
    pair().send(decline(agent.request(ASK).id()));
    assertFails(ErrorCode.DECLINED, () -> agent.request(ASK).await());
    assertThat(agent.request(ASK).status()).isEqualTo(Status.WAITING);
  }

  @Test
  void outageLosesNeitherTheAnswerNorTheReport() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    browser.send(login(browser.read().path("request").asText(), BUNDLE));
    gateway.close();
    assertThat(agent.request(ASK).poll(Duration.ZERO)).isEmpty();
    assertFails(ErrorCode.UNREACHABLE, () -> agent.request(ask().account("bob").build()));

    restartRelay(RelayOptions.builder());
    SharedLogin login = request.await();
    gateway.close();
    login.reportWorked();
    restartRelay(RelayOptions.builder());
    agent.refresh();

    assertThat(browser.read().path("ok").booleanValue()).isTrue();
  }

  @Test
  void revokingInTheBrowserEndsTheWaitAndThePairing() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    browser.relay().call("DELETE", "pairing", "");

    assertFails(ErrorCode.UNPAIRED, request::await);
    assertThat(agent.isPaired()).isFalse();
    assertThat(agent.requests()).isEmpty();
  }

  @Test
  void revokingTakesEffectThoughTheRelayIsDownAndReachesItLater() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    browser.send(login(request.id(), BUNDLE));
    gateway.close();

    assertThat(agent.revoke(agent.pairing(null))).isFalse();
    assertFails(ErrorCode.UNPAIRED, request::await);

    restartRelay(RelayOptions.builder());
    agent.refresh();
    assertThat(browser.relay().peek().status()).isEqualTo(410);
  }

  @Test
  void browsersHaveLabelsAndADefaultAndTenantsSeeOnlyTheirOwn() throws BadMessage {
    ScriptedBrowser first = pair();
    ScriptedBrowser laptop = ScriptedBrowser.pair(agent.pair(url, "Bot", "laptop"), clock);
    pair();
    assertThat(agent.pairings())
        .extracting(Pairing::label)
        .containsExactlyInAnyOrder("browser", "laptop", "browser-2");
    assertFails(ErrorCode.CONFLICT, () -> agent.pair(url, "Bot", "laptop"));

    assertThat(agent.request(ASK).id()).isEqualTo(first.read().path("request").asText());
    agent.makeDefault(agent.pairing("laptop"));
    assertThat(agent.request(ASK).id()).isEqualTo(laptop.read().path("request").asText());
    agent.revoke(agent.pairing(null));
    assertFails(ErrorCode.UNPAIRED, () -> agent.request(ASK));

    ShareClient stranger = ShareClient.builder().store(agentStore).tenant("other").build();
    assertThat(stranger.requests()).isEmpty();
    assertFails(ErrorCode.UNPAIRED, () -> stranger.revoke(agent.pairing("browser")));
  }

  private static <T> CompletableFuture<T> inThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }
}
