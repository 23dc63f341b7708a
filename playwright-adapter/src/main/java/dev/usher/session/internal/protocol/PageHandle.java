package dev.usher.session.internal.protocol;

import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A tab. */
public final class PageHandle extends Handle {

  /** A size in CSS pixels. */
  public record ViewportSize(int width, int height) {}

  PageHandle(ControlChannel control, RemoteObject remote) {
    super(control, remote);
  }

  public FrameHandle mainFrame() {
    return new FrameHandle(control, remote.ref("mainFrame"));
  }

  /** The attached frames, each after its parent. */
  public List<FrameHandle> frames() {
    return control.frames(remote).stream().map(frame -> new FrameHandle(control, frame)).toList();
  }

  /** The DevTools session that all of Usher shares for this tab. Do not close it. */
  public CompletableFuture<Cdp> cdp() {
    return control.cdp(remote);
  }

  /** A further DevTools session, for the caller to close. */
  public CompletableFuture<Cdp> newCdp() {
    return control.newCdp(remote);
  }

  /** Empty if the tab takes its size from its window. */
  public Optional<ViewportSize> viewportSize() {
    return Optional.of(Json.child(remote.initializer(), "viewportSize"))
        .filter(size -> size.has("width"))
        .map(size -> new ViewportSize(size.get("width").getAsInt(), size.get("height").getAsInt()));
  }

  public CompletableFuture<Void> setViewportSize(ViewportSize size) {
    return run(
        "setViewportSize",
        Json.object("viewportSize", Json.object("width", size.width(), "height", size.height())));
  }

  /**
   * A loaded document keeps the loaders that it was given. This gets it ones that are intercepted.
   */
  public CompletableFuture<?> renewLoaders() {
    return cdp()
        .thenCompose(
            cdp ->
                cdp.send("Fetch.enable", Json.object("patterns", List.of()))
                    .thenCompose(enabled -> cdp.send("Fetch.disable", Json.object())));
  }

  public void bringToFront() {
    remote.tell("bringToFront", Json.object());
  }

  /** Completes once the document has begun to load again. */
  public CompletableFuture<Void> reload(Duration timeout) {
    return run("reload", Json.object("waitUntil", "commit"), timeout);
  }

  public CompletableFuture<Void> close() {
    return run("close", Json.object());
  }
}
