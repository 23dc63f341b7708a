package dev.usher.session.internal.context;

import com.google.gson.JsonObject;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.PageHandle;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What pages write to chosen localStorage and sessionStorage keys. The browser reports each write,
 * so the answer is known without asking a page, which may be busy or gone by then.
 */
public final class StorageWatch {
  private final BrowserHandle control;
  private final Set<StorageKey> watched = ConcurrentHashMap.newKeySet();
  private final Map<StorageKey, Optional<Secret>> written = new ConcurrentHashMap<>();
  private final Map<PageHandle, Cdp> tabs = new ConcurrentHashMap<>();

  /** The tabs that write so much that {@code storage-reports.cjs} has stopped their reports. */
  private final Set<PageHandle> paused = ConcurrentHashMap.newKeySet();

  private final AtomicLong writes = new AtomicLong();
  private @Nullable CompletableFuture<?> started;

  StorageWatch(BrowserHandle control) {
    this.control = control;
  }

  /** Completes when every tab reports its writes. Later calls return the same future. */
  public synchronized CompletableFuture<?> start() {
    if (started == null) {
      control.onPage(page -> Futures.ignore(listen(page)));
      started =
          CompletableFuture.allOf(
              control.pages().stream().map(this::listen).toArray(CompletableFuture<?>[]::new));
    }
    return started;
  }

  public void watch(Set<StorageKey> slots) {
    slots.stream().filter(slot -> slot.kind() != StorageKey.Kind.DATABASE).forEach(watched::add);
  }

  /**
   * A count that grows with each write to a watched key, and whenever one may have gone unheard.
   */
  public long writes() {
    boolean unheard = !paused.isEmpty();
    paused.removeIf(closed -> !closed.isAlive());
    return unheard ? writes.incrementAndGet() : writes.get();
  }

  /** The last write to each watched key since the previous call; a removal is empty. */
  public Map<StorageKey, Optional<Secret>> drain() {
    tabs.values().forEach(Cdp::flush);
    Map<StorageKey, Optional<Secret>> last = Map.copyOf(written);
    last.forEach(written::remove);
    return last;
  }

  private CompletableFuture<?> listen(PageHandle page) {
    return page.cdp()
        .thenCompose(
            cdp -> {
              tabs.keySet().removeIf(closed -> !closed.isAlive());
              tabs.put(page, cdp);
              cdp.on("DOMStorage.domStorageItemAdded", this::record);
              cdp.on("DOMStorage.domStorageItemUpdated", this::record);
              cdp.on("DOMStorage.domStorageItemRemoved", this::record);
              cdp.on("DOMStorage.domStorageItemsCleared", this::record);
              cdp.on("DOMStorage.usherPaused", event -> paused.add(page));
              cdp.on(
                  "DOMStorage.usherResumed",
                  event -> {
                    writes.incrementAndGet();
                    paused.remove(page);
                  });
              return cdp.send("DOMStorage.enable", Json.object());
            });
  }

  private void record(JsonObject event) {
    JsonObject storage = event.getAsJsonObject("storageId");
    StorageKey.Kind kind =
        storage.get("isLocalStorage").getAsBoolean()
            ? StorageKey.Kind.LOCAL
            : StorageKey.Kind.SESSION;
    // The key of a frame's partitioned storage goes on after the origin.
    String storageKey = storage.get("storageKey").getAsString();
    Optional<Secret> value =
        Optional.ofNullable(event.get("newValue")).map(text -> Secret.of(text.getAsString()));
    for (StorageKey slot : watched) {
      if (slot.kind() == kind
          && storageKey.equals(slot.origin() + "/")
          && (!event.has("key") || event.get("key").getAsString().equals(slot.name()))) {
        written.put(slot, value);
        writes.incrementAndGet();
      }
    }
  }
}
