package dev.usher.bench.frame;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A viewer of a handoff or watch link. It speaks the takeover page's protocol. */
final class LinkScreen extends Screen {
  private final CompletableFuture<Boolean> seated = new CompletableFuture<>();
  private final CompletableFuture<Boolean> inControl = new CompletableFuture<>();
  private volatile boolean stalled;

  LinkScreen(String link) {
    URI url = URI.create(link);
    connect(
        URI.create("ws://" + url.getAuthority() + url.getPath() + "/socket"),
        Map.of("Origin", "http://" + url.getAuthority()));
    send(Map.of("type", "hello", "token", url.getFragment()));
    seated.orTimeout(30, TimeUnit.SECONDS).join();
  }

  void takeOver() {
    send(Map.of("type", "takeOver"));
    inControl.orTimeout(30, TimeUnit.SECONDS).join();
  }

  /** Stops confirming pictures, as a viewer does that cannot keep up. */
  void stall() {
    stalled = true;
  }

  void resume() {
    stalled = false;
    send(Map.of("type", "seen"));
  }

  @Override
  void receive(JsonNode message) {
    if (message.path("type").asText().equals("Beat")) {
      send(Map.of("type", "beat"));
    } else if (message.path("type").asText().equals("Standing")) {
      seated.complete(true);
      if (message.path("control").asText().equals("you")) {
        inControl.complete(true);
      }
    }
  }

  @Override
  public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
    if (last) {
      pictureArrived();
      if (!stalled) {
        send(Map.of("type", "seen"));
      }
    }
    from.request(1);
    return null;
  }

  @Override
  void key(boolean down) {
    send(
        Map.of(
            "type",
            "key",
            "action",
            down ? "down" : "up",
            "key",
            "a",
            "code",
            "KeyA",
            "keyCode",
            65,
            "modifiers",
            0));
  }
}
