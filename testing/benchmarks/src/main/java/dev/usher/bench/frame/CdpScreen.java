package dev.usher.bench.frame;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Chromium's screencast on a socket straight to the tab, with the format that Usher asks for. */
final class CdpScreen extends Screen {
  private final AtomicInteger ids = new AtomicInteger();

  /** The page's browser has this profile folder, and a debugging port. */
  CdpScreen(Page page, Path profile) throws IOException {
    JsonObject target = page.context().newCDPSession(page).send("Target.getTargetInfo");
    String id = target.getAsJsonObject("targetInfo").get("targetId").getAsString();
    String port = Files.readAllLines(profile.resolve("DevToolsActivePort")).get(0);
    connect(URI.create("ws://127.0.0.1:" + port + "/devtools/page/" + id), Map.of());
    call("Page.startScreencast", Map.of("format", "jpeg", "quality", 80, "sendLastFrame", true));
  }

  private void call(String method, Map<String, Object> params) {
    send(Map.of("id", ids.incrementAndGet(), "method", method, "params", params));
  }

  @Override
  void receive(JsonNode message) {
    if (message.path("method").asText().equals("Page.screencastFrame")) {
      pictureArrived();
      call("Page.screencastFrameAck", Map.of("sessionId", message.at("/params/sessionId")));
    }
  }

  @Override
  void key(boolean down) {
    call(
        "Input.dispatchKeyEvent",
        Map.of(
            "type",
            down ? "keyDown" : "keyUp",
            "key",
            "a",
            "code",
            "KeyA",
            "windowsVirtualKeyCode",
            65));
  }
}
