package dev.usher.gateway.share;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.gateway.Gateway;
import dev.usher.gateway.ProxyOptions;
import dev.usher.gateway.RelayOptions;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.store.Store;
import dev.usher.testing.Postgres;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import okhttp3.Credentials;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two workers on one PostgreSQL store, as behind a load balancer that keeps no one together. */
@Tag("services")
class TwoRelaysTest {
  @Test
  void messagesAndRevocationsCrossFromOneToTheOther(@TempDir Path folder) throws Exception {
    Store.Builder shared = Store.builder().folder(folder).jdbcUrl(Postgres.shared().newUrl());
    try (Store firstStore = shared.open();
        Store secondStore = shared.open();
        Gateway first = relayOn(firstStore);
        Gateway second = relayOn(secondStore);
        ServerSocket site = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      RelayCaller.Answer offer = new RelayCaller(first.publicUrl(), "").offer();
      RelayCaller bot = new RelayCaller(first.publicUrl(), offer.field("token"));
      RelayCaller anyone = new RelayCaller(second.publicUrl(), "");
      RelayCaller browser = anyone.as(anyone.claim(offer.field("code")).field("token"));
      bot.call("PUT", "pairing", "");
      BlockingQueue<String> heard = new LinkedBlockingQueue<>();
      String hello = WireFormat.object().put("token", browser.token()).toString();
      browser.connect(heard).sendText(hello, true).join();
      assertThat(heard.take()).isEqualTo("{}");

      // The socket never pings, so only its relay's own look at the store can deliver this.
      bot.post(WireFormat.randomId(), "from the first");
      assertThat(heard.take()).contains("from the first");
      browser.post(WireFormat.randomId(), "from the second");
      assertThat(bot.take()).isEqualTo("from the second");

      String target = "127.0.0.1:" + site.getLocalPort();
      String password = WireFormat.randomId();
      ObjectNode approval = WireFormat.object().put("password", password);
      approval.putArray("origins").add("http://" + target);
      URI proxy = URI.create(browser.call("POST", "proxy", approval).field("address"));
      try (Socket tunnel = new Socket(proxy.getHost(), proxy.getPort())) {
        String connect =
            "CONNECT %s HTTP/1.1\r\nHost: %s\r\nProxy-Authorization: %s\r\n\r\n"
                .formatted(target, target, Credentials.basic(offer.field("pairing"), password));
        tunnel.getOutputStream().write(connect.getBytes(US_ASCII));
        assertThat(tunnel.getInputStream().readNBytes(12))
            .asString(US_ASCII)
            .isEqualTo("HTTP/1.1 200");

        bot.call("DELETE", "pairing", "");

        assertThat(heard.take()).isEqualTo("closed 4410");
        // Well short of the tunnel's idle limit, which would also end it.
        tunnel.setSoTimeout(120_000);
        assertThat(tunnel.getInputStream().readAllBytes()).asString(US_ASCII).endsWith("\r\n\r\n");
      }
    }
  }

  private static Gateway relayOn(Store store) {
    ProxyOptions proxy = ProxyOptions.builder().port(0).unsafeAllowRange("127.0.0.1").build();
    return Gateway.builder()
        .relay(RelayOptions.builder().store(store).proxy(proxy).build())
        .start();
  }
}
