package dev.usher.gateway.internal.takeover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.usher.gateway.internal.WebServer;
import dev.usher.net.Origin;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SocketEntranceTest {
  private final HttpClient http = HttpClient.newHttpClient();
  private final WebServer server = new WebServer("127.0.0.1", 0, null);
  private final String origin = Origin.of(server.publicUrl()).toString();
  private final NotingSeat seat = new NotingSeat();
  private final SocketEntrance entrance =
      new SocketEntrance(server, (credentials, viewer) -> seat, null);

  @BeforeEach
  void mount() {
    server.mount(entrance);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void viewerWhoStopsAnsweringLosesTheSeat() {
    WebSocket mute =
        http.newWebSocketBuilder()
            .header("Origin", origin)
            .buildAsync(
                URI.create("ws://127.0.0.1:" + server.port() + "/takeover/socket"),
                new WebSocket.Listener() {})
            .join();
    mute.sendText("{\"type\":\"hello\",\"token\":\"t\"}", true).join();
    mute.sendText("{\"type\":\"takeOver\"}", true).join();
    await().atMost(Duration.ofMinutes(1)).until(() -> !seat.asked.isEmpty());

    IntStream.range(0, 7).forEach(beat -> entrance.beat());

    await().atMost(Duration.ofSeconds(20)).until(() -> seat.asked.size() == 2);
    assertThat(seat.asked).containsExactly("takeOver", "leave");
  }

  @Test
  void screenSocketThatPingsButShowsNoTicketIsDropped() {
    WebSocket idler =
        http.newWebSocketBuilder()
            .header("Origin", origin)
            .buildAsync(
                URI.create("ws://127.0.0.1:" + server.port() + "/takeover/screen"),
                new WebSocket.Listener() {})
            .join();

    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              entrance.beat();
              return idler.sendPing(ByteBuffer.allocate(0)).handle((ok, e) -> e != null).join();
            });
  }

  @Test
  void addressThatKeepsKnockingIsToldToWait() throws Exception {
    HttpRequest knock =
        HttpRequest.newBuilder(server.publicUrl().resolve("takeover/socket"))
            .header("Origin", origin)
            .build();

    int answered = 0;
    while (answered < 5000
        && http.send(knock, HttpResponse.BodyHandlers.discarding()).statusCode() != 429) {
      answered++;
    }

    assertThat(answered).isBetween(100, 4999);
  }
}
