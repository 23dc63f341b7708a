package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.handoff.internal.view.Input;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.PageHandle.ViewportSize;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fits tabs to the holder's screen, and puts their sizes back. */
final class Viewports {
  /**
   * A screencast ignores pixel density, so for a dense screen the page is drawn this much larger.
   */
  static final int ZOOM = 2;

  /** The largest viewport, in CSS pixels, whose zoomed pictures are still quick to send. */
  private static final int MAX_ZOOMED_AREA = 600_000;

  private final Map<PageHandle, Optional<ViewportSize>> originals = new HashMap<>();
  private final Map<PageHandle, Input.Resize> fitted = new HashMap<>();
  private final Set<PageHandle> zoomed = ConcurrentHashMap.newKeySet();
  private Input.@Nullable Resize wanted;

  /** Each change is several calls, so it begins when the one before has ended. */
  private final Map<PageHandle, CompletableFuture<?>> changes = new HashMap<>();

  synchronized void want(Input.Resize size) {
    wanted = size;
  }

  /** How many of the browser's input pixels one CSS pixel is. */
  int zoomOf(PageHandle page) {
    return zoomed.contains(page) ? ZOOM : 1;
  }

  synchronized CompletableFuture<?> fit(PageHandle page) {
    Input.Resize size = wanted;
    if (size == null || size.equals(fitted.put(page, size))) {
      return changes.getOrDefault(page, completedFuture(null));
    }
    Optional<ViewportSize> original = originals.computeIfAbsent(page, PageHandle::viewportSize);
    if (original.isEmpty()) {
      // Playwright cannot give a page back to its window once it has set a size.
      return change(page, cdp -> cdp.send("Emulation.setDeviceMetricsOverride", metrics(size)));
    }
    boolean dense = size.scale() >= 1.5 && size.width() * size.height() <= MAX_ZOOMED_AREA;
    return change(
        page,
        cdp ->
            resize(page, cdp, new ViewportSize(size.width(), size.height()))
                .thenCompose(resized -> dense ? zoom(page, cdp, size) : completedFuture(null)));
  }

  synchronized CompletableFuture<?> restore() {
    wanted = null;
    originals.forEach(
        (page, original) ->
            Futures.ignore(
                change(
                    page,
                    cdp -> original.isEmpty() ? clear(cdp) : resize(page, cdp, original.get()))));
    return Futures.all(changes.values());
  }

  private CompletableFuture<?> change(PageHandle page, Function<Cdp, CompletableFuture<?>> calls) {
    CompletableFuture<?> change =
        changes
            .getOrDefault(page, completedFuture(null))
            .handle((done, failure) -> page)
            .thenCompose(PageHandle::cdp)
            .thenCompose(calls::apply);
    changes.put(page, change);
    return change;
  }

  private CompletableFuture<JsonObject> zoom(PageHandle page, Cdp cdp, Input.Resize size) {
    JsonObject metrics = metrics(size);
    metrics.addProperty("scale", ZOOM);
    metrics.addProperty("dontSetVisibleSize", true);
    zoomed.add(page);
    return cdp.send("Emulation.setDeviceMetricsOverride", metrics)
        .thenCompose(
            scaled ->
                cdp.send(
                    "Emulation.setVisibleSize",
                    Json.object("width", ZOOM * size.width(), "height", ZOOM * size.height())));
  }

  private CompletableFuture<Void> resize(PageHandle page, Cdp cdp, ViewportSize size) {
    CompletableFuture<Void> plain = completedFuture(null);
    if (zoomed.remove(page)) {
      // Clearing undoes Playwright's size too, and it sends one again only if that has changed.
      plain =
          clear(cdp)
              .thenCompose(
                  cleared ->
                      page.setViewportSize(new ViewportSize(size.width(), size.height() + 1)));
    }
    return plain.thenCompose(ready -> page.setViewportSize(size));
  }

  private static CompletableFuture<JsonObject> clear(Cdp cdp) {
    return cdp.send("Emulation.clearDeviceMetricsOverride", new JsonObject());
  }

  private static JsonObject metrics(Input.Resize size) {
    return Json.object(
        "width", size.width(), "height", size.height(), "deviceScaleFactor", 0, "mobile", false);
  }
}
