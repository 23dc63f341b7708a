package dev.usher.session;

import com.google.gson.JsonObject;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.Cdp;
import dev.usher.session.internal.driver.Futures;
import dev.usher.session.internal.driver.Json;
import dev.usher.session.internal.driver.Library;
import dev.usher.session.internal.driver.RemoteObject;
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
final class StorageWatch {
  private final Library library;
  private final Set<Slot> watched = ConcurrentHashMap.newKeySet();
  private final Map<Slot, Optional<Secret>> written = new ConcurrentHashMap<>();
  private final Map<RemoteObject, Cdp> tabs = new ConcurrentHashMap<>();
  private final AtomicLong writes = new AtomicLong();
  private @Nullable CompletableFuture<?> started;

  StorageWatch(Library library) {
    this.library = library;
  }

  /** Completes when every tab reports its writes. Later calls return the same future. */
  synchronized CompletableFuture<?> start() {
    if (started == null) {
      library.onAlways(
          "BrowserContext", "page", event -> Futures.ignore(listen(event.object("page"))));
      started =
          CompletableFuture.allOf(
              library.pages().stream().map(this::listen).toArray(CompletableFuture<?>[]::new));
    }
    return started;
  }

  void watch(Set<Slot> slots) {
    slots.stream().filter(slot -> slot.kind() != Slot.Kind.DATABASE).forEach(watched::add);
  }

  /** How many writes to watched keys there have been. */
  long writes() {
    return writes.get();
  }

  /** The last write to each watched key since the previous call; a removal is empty. */
  Map<Slot, Optional<Secret>> drain() {
    tabs.values().forEach(Cdp::flush);
    Map<Slot, Optional<Secret>> last = Map.copyOf(written);
    last.forEach(written::remove);
    return last;
  }

  private CompletableFuture<?> listen(RemoteObject page) {
    return library
        .cdp(page)
        .thenCompose(
            cdp -> {
              tabs.keySet().removeIf(closed -> !closed.isAlive());
              tabs.put(page, cdp);
              cdp.on("DOMStorage.domStorageItemAdded", this::record);
              cdp.on("DOMStorage.domStorageItemUpdated", this::record);
              cdp.on("DOMStorage.domStorageItemRemoved", this::record);
              cdp.on("DOMStorage.domStorageItemsCleared", this::record);
              return cdp.send("DOMStorage.enable", Json.object());
            });
  }

  private void record(JsonObject event) {
    JsonObject storage = event.getAsJsonObject("storageId");
    Slot.Kind kind =
        storage.get("isLocalStorage").getAsBoolean() ? Slot.Kind.LOCAL : Slot.Kind.SESSION;
    // The key of a frame's partitioned storage goes on after the origin.
    String storageKey = storage.get("storageKey").getAsString();
    Optional<Secret> value =
        Optional.ofNullable(event.get("newValue")).map(text -> Secret.of(text.getAsString()));
    for (Slot slot : watched) {
      if (slot.kind() == kind
          && storageKey.equals(slot.origin() + "/")
          && (!event.has("key") || event.get("key").getAsString().equals(slot.name()))) {
        written.put(slot, value);
        writes.incrementAndGet();
      }
    }
  }
}
