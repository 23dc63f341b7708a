package dev.usher.gateway.internal.takeover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.usher.gateway.Gateway;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.testing.LinkSocket;
import java.io.IOException;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The socket of a real gateway, in front of a seat that only takes notes. */
class ViewerSocketTest {
  private final Gateway gateway = Gateway.builder().start();
  private final String link = gateway.publicUrl() + "takeover#good";
  private final NotingSeat seat = new NotingSeat();
  private final List<Object> asked = seat.asked;
  private final CompletableFuture<Viewer> viewer = new CompletableFuture<>();

  @BeforeEach
  void admitOneToken() {
    HandoffAccess.admitters(gateway)
        .add(
            (credentials, entering) -> {
              if (!credentials.token().reveal().equals("good")) {
                return ViewerRefusal.UNKNOWN;
              }
              viewer.complete(entering);
              return seat;
            });
  }

  @AfterEach
  void stop() {
    gateway.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"https://other.example", "null", "http://127.0.0.1:1"})
  void pageOfAnotherOriginIsRefused(String origin) {
    assertThatThrownBy(() -> new LinkSocket(link, origin))
        .cause()
        .isInstanceOfSatisfying(
            WebSocketHandshakeException.class,
            refused -> assertThat(refused.getResponse().statusCode()).isEqualTo(403));
  }

  @Test
  void nothingIsAcceptedBeforeAGoodHello() {
    LinkSocket silent = new LinkSocket(link, "http://127.0.0.1:" + gateway.port());
    assertThat(silent.send(Map.of("type", "takeOver")).awaitClose()).isEqualTo(1008);

    LinkSocket guess = LinkSocket.open(link + "-not");
    assertThat(guess.await("Refused").path("reason").asText()).isEqualTo("unknown");
    assertThat(guess.awaitClose()).isEqualTo(1000);
    assertThat(asked).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{",
        "[]",
        "{'type':'evaluate'}",
        "{'type':'text','text':7}",
        "{'type':'wheel','x':1e999,'y':0,'deltaX':0,'deltaY':0}",
        "{'type':'resize','width':100000,'height':500,'scale':1}",
        "{'type':'key','action':'move','key':'a','code':'','keyCode':0,'modifiers':0}",
        "{'type':'fill','entries':[{'id':'1'}]}"
      })
  void badMessageEndsTheConnectionAndHandsNothingBack(String message) {
    LinkSocket socket = LinkSocket.open(link).send(message.replace('\'', '"'));

    assertThat(socket.awaitClose()).isEqualTo(1008);
    assertOnlyLeft();
  }

  @Test
  void oversizedMessageEndsTheConnection() {
    LinkSocket socket = LinkSocket.open(link);

    sendUntilClosed(1, () -> socket.type("x".repeat(300_000)));

    assertThat(socket.awaitClose()).isIn(1009, 1006);
    assertOnlyLeft();
  }

  @Test
  void floodEndsTheConnection() {
    LinkSocket socket = LinkSocket.open(link);

    sendUntilClosed(200_000, () -> socket.send("{\"type\":\"beat\"}"));

    assertOnlyLeft();
  }

  @Test
  void uploadIsJoinedRenamedAndBounded() {
    LinkSocket socket = LinkSocket.open(link);
    Map<String, String> file = Map.of("type", "file", "name", "../a.txt", "mimeType", "text/plain");

    socket.send(file).sendBytes(new byte[] {1}).sendBytes(new byte[] {2});
    socket.send(Map.of("type", "upload", "id", "p1")).send(file);
    sendUntilClosed(81, () -> socket.sendBytes(new byte[256 * 1024]));

    Input.File joined =
        new Input.File(".._a.txt", "text/plain", ByteBuffer.wrap(new byte[] {1, 2}));
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(asked)
                    .containsExactly(new Input.Upload("p1", List.of(joined)), "leave"));
  }

  @Test
  void slowViewerSkipsToTheNewestPictureAndGetsNoPulseForAnOldOne() {
    LinkSocket socket = LinkSocket.open(link);
    for (int width = 1; width <= 50; width++) {
      viewer.join().show(new ViewUpdate.Picture(ByteBuffer.allocate(9), width, 1), Duration.ZERO);
      if (width <= 2) {
        int sent = width;
        socket.await("Picture", picture -> picture.path("width").asInt() == sent);
      }
    }
    viewer.join().show(new ViewUpdate.Pulse(), Duration.ZERO);

    socket.send(Map.of("type", "seen"));
    socket.await("Picture", picture -> picture.path("width").asInt() == 50);
    viewer.join().show(new ViewUpdate.Notice("last"), Duration.ZERO);
    socket.await("Notice");

    assertThat(socket.received("Picture")).hasSize(3);
    assertThat(socket.received("Pulse")).isEmpty();
  }

  private void assertOnlyLeft() {
    await().atMost(Duration.ofMinutes(1)).until(() -> !asked.isEmpty());
    assertThat(asked).containsExactly("leave");
  }

  private static void sendUntilClosed(int most, Runnable send) {
    try {
      for (int sent = 0; sent < most; sent++) {
        send.run();
      }
    } catch (CompletionException closed) {
      assertThat(closed).hasCauseInstanceOf(IOException.class);
    }
  }
}
