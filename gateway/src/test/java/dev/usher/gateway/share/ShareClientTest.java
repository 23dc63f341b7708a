package dev.usher.gateway.share;

import static dev.usher.gateway.share.ScriptedBrowser.decline;
import static dev.usher.gateway.share.ScriptedBrowser.login;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.gateway.Gateway;
import dev.usher.gateway.RelayOptions;
import dev.usher.share.LoginRequest;
import dev.usher.share.LoginRequest.Status;
import dev.usher.share.SharedLogin;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Channel;
import dev.usher.share.internal.channel.OwnKeys;
import dev.usher.share.internal.channel.Side;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.state.Cookie;
import dev.usher.state.Omission;
import dev.usher.state.StateFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

/** The contract on SQLite, and what needs a moved clock or does not depend on the database. */
class ShareClientTest extends ShareClientContract {
  @Test
  void whatWasNotAskedForIsDropped() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    String bundle =
        """
        {"version": 1,
         "cookies": [
          {"name": "own", "value": "1", "domain": "app.example.com"},
          {"name": "parent", "value": "2", "domain": ".example.com"},
          {"name": "sibling", "value": "3", "domain": "mail.example.com"},
          {"name": "embedded", "value": "4", "domain": "app.example.com", "secure": true,
           "partitionKey": "https://news.example"}],
         "origins_storage": [
          {"origin": "https://app.example.com", "localStorage": [{"name": "a", "value": "5"}]},
          {"origin": "https://app.example.com:444", "localStorage": [{"name": "b", "value": "6"}]}],
         "env": {"userAgent": "Chrome\\r\\nX: y", "acceptLanguage": "de-DE,de",
                 "timezone": "Europe/Berlin", "viewport": {"w": 1280, "h": 720}}}
        """;
    browser.send(login(request.id(), bundle).set("proxy", WireFormat.object().put("address", "x")));

    SharedLogin login = request.await();

    assertThat(login.state().cookies()).extracting(Cookie::name).containsExactly("own", "parent");
    assertThat(login.state().origins()).containsExactly(APP);
    assertThat(login.leftOut()).singleElement().asString().contains("not asked for");
    assertThat(login.proxy()).isEmpty();
    assertThat(login.userAgent()).isEmpty();
    assertThat(login.acceptLanguage()).contains("de-DE,de");
    assertThat(login.timeZone()).contains(ZoneId.of("Europe/Berlin"));
    assertThat(login.viewport()).contains(new SharedLogin.Viewport(1280, 720));

    Path file = folder.resolve("login.json");
    login.write(file);
    assertThat(StateFile.read(file).format()).isEqualTo(StateFile.Format.SHARE_BUNDLE);
    assertThat(StateFile.read(file).state()).isEqualTo(login.state());
  }

  @Test
  void whatTheBrowserLeftOutIsListedAsAnImportListsIt() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    ObjectNode message = login(request.id(), BUNDLE);
    message
        .putArray("leftOut")
        .add("Storage of https://app.example.com:444: no page of it would load.")
        .add("Two\nlines");
    browser.send(message);

    assertThat(request.await().leftOut())
        .containsExactly(
            new Omission("Storage of https://app.example.com:444", "no page of it would load"),
            new Omission("Two lines", "the browser left it out"));
  }

  @Test
  void forgedReplayedAndMisdirectedAnswersChangeNothing() throws BadMessage {
    ScriptedBrowser browser = pair();
    ScriptedBrowser another = pair();
    LoginRequest earlier = agent.request(ASK);
    String replay = browser.send(login(earlier.id(), BUNDLE));
    earlier.await();
    LoginRequest request = agent.request(ASK);
    Channel real = browser.channel();
    Channel forger = new Channel(real.pairing(), Side.BROWSER, OwnKeys.generate(), real.peer());

    browser.relay().post(WireFormat.randomId(), replay);
    new ScriptedBrowser(browser.relay(), forger, clock).send(login(request.id(), BUNDLE));
    another.send(login(request.id(), BUNDLE));
    browser.send(login(request.id(), "{\"version\":2,\"cookies\":[]}"));
    browser.send(decline(earlier.id()));
    browser.relay().post(WireFormat.randomId(), "noise");
    agent.refresh();

    assertThat(request.status()).isEqualTo(Status.WAITING);
    assertThat(earlier.status()).isEqualTo(Status.SHARED);
    browser.send(login(request.id(), BUNDLE));
    assertThat(request.await().state().cookies()).hasSize(1);
  }

  @Test
  void requestThatTimesOutIsWithdrawnAndALateLoginIsDropped() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    browser.read();
    clock.advance(Duration.ofMinutes(30));

    assertFails(ErrorCode.TIMED_OUT, request::await);
    assertThat(browser.read().path("type").asText()).isEqualTo("cancel");
    browser.send(login(request.id(), BUNDLE));
    assertThat(agent.request(ASK).isResumed()).isFalse();
    assertFails(ErrorCode.CONFLICT, () -> request.report(true, ""));
  }

  @Test
  void loginSharedInTimeSurvivesARelayThatIsDownPastTheDeadline() throws BadMessage {
    ScriptedBrowser browser = pair();
    LoginRequest request = agent.request(ASK);
    browser.send(login(request.id(), BUNDLE));
    gateway.close();
    clock.advance(Duration.ofHours(2));
    assertFails(ErrorCode.TIMED_OUT, request::await);

    restartRelay(RelayOptions.builder());
    assertThat(agent.request(ASK).poll(Duration.ZERO)).isPresent();
  }

  @Test
  void loginLeavesTheStoreSoonAfterItIsReturned() throws BadMessage {
    pair().send(login(agent.request(ASK).id(), BUNDLE));
    agent.request(ASK).await();
    clock.advance(Duration.ofMinutes(10));
    assertFails(ErrorCode.NOT_FOUND, agent.requests().get(0)::await);
  }

  @Test
  void relayOnTheWrongStoreDoesNotCostThePairing() throws BadMessage {
    pair();
    gateway.close();
    RelayOptions empty = RelayOptions.builder().store(agentStore).build();
    gateway = Gateway.builder().publicUrl(url).relay(empty).start();
    assertFails(ErrorCode.UNPAIRED, () -> agent.request(ASK));

    restartRelay(RelayOptions.builder());
    assertThat(agent.refresh()).hasSize(1);
  }

  @Test
  void interruptedWaitLeavesTheRequestOpen() throws BadMessage {
    pair();
    LoginRequest request = agent.request(ASK);
    Thread.currentThread().interrupt();
    assertFails(ErrorCode.INTERRUPTED, request::await);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(request.status()).isEqualTo(Status.WAITING);
  }
}
