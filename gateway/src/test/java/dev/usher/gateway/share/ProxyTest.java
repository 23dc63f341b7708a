package dev.usher.gateway.share;

import static dev.usher.gateway.share.ShareClientContract.assertFails;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.gateway.Gateway;
import dev.usher.gateway.ProxyOptions;
import dev.usher.gateway.RelayOptions;
import dev.usher.net.Origin;
import dev.usher.share.LoginAsk;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.Credentials;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every target here is a loopback server that the test started. */
class ProxyTest extends RelayRig {
  private final TestSite site = new TestSite();
  private final TestSite other = new TestSite();
  private final AtomicInteger visits = new AtomicInteger();
  private final String password = WireFormat.randomId();
  private ScriptedBrowser browser;
  private String credentials;

  @BeforeEach
  void approveTheSite() throws IOException, BadMessage {
    for (TestSite each : List.of(site, other)) {
      each.on(
          "/",
          exchange -> {
            visits.incrementAndGet();
            String from = exchange.getRemoteAddress().getAddress().getHostAddress();
            TestSite.reply(
                exchange, 200, "text/plain", from + exchange.getRequestHeaders().keySet());
          });
    }
    runProxy(
        ProxyOptions.builder()
            .unsafeAllowRange("127.0.0.1")
            .sourceAddress(InetAddress.getByName("127.0.0.2")));
    browser = pair();
    credentials = Credentials.basic(browser.channel().pairing(), password);
    assertThat(approve(browser.relay(), site)).isEqualTo(200);
  }

  @AfterEach
  void closeSites() {
    site.close();
    other.close();
  }

  @Test
  void siteSeesOnlyTheProxysAddressByEitherMethod() throws IOException {
    assertThat(get(site, credentials))
        .startsWith("HTTP/1.1 200")
        .contains("127.0.0.2[")
        .doesNotContainIgnoringCase("forwarded", "via", "proxy-authorization");
    try (Socket tunnel = connect(site, credentials)) {
      assertThat(head(tunnel)).startsWith("HTTP/1.1 200");
      write(tunnel, "GET / HTTP/1.1\r\nHost: site\r\nConnection: close\r\n\r\n");
      assertThat(rest(tunnel)).contains("127.0.0.2[");
    }
  }

  @Test
  void wrongCredentialsAndUnapprovedPortsReachNothing() throws IOException, BadMessage {
    assertRefused(407, site, "Basic !");
    assertRefused(407, site, Credentials.basic(browser.channel().pairing(), WireFormat.randomId()));
    assertRefused(407, site, Credentials.basic(pair().channel().pairing(), password));
    assertRefused(407, other, credentials);
  }

  @Test
  void approvalEndsAfterThirtyDays() throws IOException {
    clock.advance(Duration.ofDays(30));
    assertRefused(407, site, credentials);
  }

  @Test
  void privateAddressIsRefusedUnlessTheOperatorAllowsIt() throws IOException {
    runProxy(ProxyOptions.builder());

    assertRefused(403, site, credentials);
    assertThat(approve(browser.relay(), other)).isEqualTo(403);
    LoginAsk ask = LoginAsk.forOrigins(List.of(Origin.of(site.url()))).viaProxy().build();
    assertFails(ErrorCode.INVALID_CONFIG, () -> agent.request(ask));
  }

  @Test
  void agentCannotApproveHostsForItself() {
    RelayCaller anyone = new RelayCaller(url, "");
    RelayCaller.Answer offer = anyone.offer();
    RelayCaller claimant = anyone.as(anyone.claim(offer.field("code")).field("token"));
    assertThat(approve(claimant, other)).as("before confirmation").isEqualTo(403);

    RelayCaller bot = anyone.as(offer.field("token"));
    bot.call("PUT", "pairing", "");
    assertThat(approve(bot, other)).isEqualTo(403);
    assertThat(approve(claimant, other)).isEqualTo(200);
  }

  @Test
  void revokingCutsOpenTunnels() throws IOException {
    try (Socket tunnel = connect(site, credentials)) {
      assertThat(head(tunnel)).startsWith("HTTP/1.1 200");
      agent.revoke(agent.pairing(null));
      tunnel.setSoTimeout(20_000);
      assertThat(rest(tunnel)).isEmpty();
    }
    assertRefused(407, site, credentials);
  }

  @Test
  void proxyOfAPublicRelayNeedsAKey() {
    ProxyOptions proxy =
        ProxyOptions.builder().port(0).publicAddress("http://relay.test:1").build();
    RelayOptions open = RelayOptions.builder().store(relayStore).proxy(proxy).build();
    assertFails(
        ErrorCode.INVALID_CONFIG,
        Gateway.builder().publicUrl("https://relay.test").port(0).relay(open)::start);
  }

  private void runProxy(ProxyOptions.Builder options) {
    restartRelay(RelayOptions.builder().proxy(options.port(0).build()));
  }

  private int approve(RelayCaller caller, TestSite target) {
    ObjectNode body = WireFormat.object().put("password", password);
    body.putArray("origins").add(target.url());
    return caller.call("POST", "proxy", body).status();
  }

  private void assertRefused(int status, TestSite target, String login) throws IOException {
    assertThat(get(target, login)).startsWith("HTTP/1.1 " + status);
    try (Socket tunnel = connect(target, login)) {
      assertThat(head(tunnel)).startsWith("HTTP/1.1 " + status);
    }
    assertThat(visits).hasValue(0);
  }

  private String get(TestSite target, String login) throws IOException {
    try (Socket socket = send("GET " + target.url("/"), target, login + "\r\nConnection: close")) {
      return rest(socket);
    }
  }

  private Socket connect(TestSite target, String login) throws IOException {
    return send("CONNECT 127.0.0.1:" + target.port(), target, login);
  }

  private Socket send(String line, TestSite target, String login) throws IOException {
    URI proxy = gateway.proxyAddress().orElseThrow();
    Socket socket = new Socket(proxy.getHost(), proxy.getPort());
    write(
        socket,
        "%s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nProxy-Authorization: %s\r\n\r\n"
            .formatted(line, target.port(), login));
    return socket;
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(US_ASCII));
  }

  private static String head(Socket socket) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next; head.indexOf("\r\n\r\n") < 0 && (next = socket.getInputStream().read()) >= 0; ) {
      head.append((char) next);
    }
    return head.toString();
  }

  private static String rest(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), US_ASCII);
  }
}
