package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.handoff.internal.view.Input;
import dev.usher.session.internal.driver.Futures;
import dev.usher.session.internal.driver.Json;
import dev.usher.session.internal.driver.Library;
import dev.usher.session.internal.driver.Message;
import dev.usher.session.internal.driver.RemoteObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Fits tabs to the holder's screen, and puts their sizes back. */
final class Viewports {
  private final Library library;
  private final Map<RemoteObject, JsonObject> originals = new HashMap<>();
  private Input.@Nullable Resize wanted;

  Viewports(Library library) {
    this.library = library;
  }

  synchronized void want(Input.Resize size) {
    wanted = size;
  }

  synchronized CompletableFuture<?> fit(RemoteObject page) {
    Input.Resize size = wanted;
    if (size == null) {
      return completedFuture(null);
    }
    JsonObject original = originals.computeIfAbsent(page, unused -> Json.child(page.initializer(), "viewportSize"));
    if (!original.isEmpty()) {
      return resize(page, Json.object("width", size.width(), "height", size.height()));
    }
    // Playwright cannot give a page back to its window once it has set a size.
    JsonObject metrics = Json.object("width", size.width(), "height", size.height(), "deviceScaleFactor", 0, "mobile", false);
    return library.cdp(page).thenCompose(cdp -> cdp.send("Emulation.setDeviceMetricsOverride", metrics));
  }

  synchronized CompletableFuture<?> restore() {
    wanted = null;
    List<CompletableFuture<?>> calls = new ArrayList<>();
    originals.forEach((page, original) ->
        calls.add(original.isEmpty()
            ? library.cdp(page).thenCompose(cdp -> cdp.send("Emulation.clearDeviceMetricsOverride", new JsonObject()))
            : resize(page, original)));
    return Futures.all(calls);
  }

  private static CompletableFuture<Message> resize(RemoteObject page, JsonObject size) {
    return page.call("setViewportSize", Json.object("viewportSize", size));
  }
}
