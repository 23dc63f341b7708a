package dev.usher.session.internal.context;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.ContextHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.state.BrowserState;
import dev.usher.state.internal.StateJson;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes storage into one context, once, with no navigation of its own.
 *
 * <p>If a tab is on the origin, the write happens there and then. Otherwise it waits in an init
 * script, which is removed as soon as a tab arrives, so that a page which logs out stays out.
 */
public final class StorageWriter {
  private static final String SCRIPT = Resources.text(StateJson.class, "write-storage.page.js");
  private static final Duration DEADLINE = Duration.ofSeconds(20);
  private static final String REFUSED = "refused ";

  /** A value to write: over anything, or only over {@code was}. */
  private record Change(Secret value, @Nullable Secret was) {
    Change then(Change later) {
      return later.was == null ? later : new Change(later.value, was);
    }
  }

  private record Waiting(Map<StorageKey, Change> changes, Registration script) {}

  private final ContextHandle context;
  private final FrameOrigins frames;
  private final Map<Origin, Waiting> waiting = new ConcurrentHashMap<>();

  StorageWriter(ContextHandle context, FrameOrigins frames) {

    this.context = context;
    this.frames = frames;
    frames.onArrival(this::forget);
  }

  void write(Map<StorageKey, Secret> items) {
    replace(Map.of(), items);
  }

  /**
   * Writes each item; one that {@code old} has too is written only where it still has that value.
   */
  public synchronized void replace(Map<StorageKey, Secret> old, Map<StorageKey, Secret> items) {
    Map<Origin, Map<StorageKey, Change>> byOrigin = new LinkedHashMap<>();
    items.forEach(
        (slot, value) ->
            byOrigin
                .computeIfAbsent(slot.origin(), unused -> new LinkedHashMap<>())
                .put(slot, new Change(value, old.get(slot))));
    byOrigin.forEach(this::apply);
  }

  /** What no tab has arrived for yet. It is part of the session's state all the same. */
  BrowserState pending() {
    BrowserState.Builder state = BrowserState.builder();
    for (Waiting origin : waiting.values()) {
      origin.changes.forEach((slot, change) -> slot.addTo(state, change.value));
    }
    return state.build();
  }

  private void apply(Origin origin, Map<StorageKey, Change> changes) {
    if (writeInTabs(origin, changes)) {
      return;
    }
    Waiting earlier = waiting.get(origin);
    Map<StorageKey, Change> all = new LinkedHashMap<>(earlier == null ? Map.of() : earlier.changes);
    changes.forEach((slot, change) -> all.merge(slot, change, Change::then));
    Registration script = await(context.addInitScript(SCRIPT, order(origin, all, true)), origin);
    forget(origin);
    waiting.put(origin, new Waiting(all, script));
    // A tab may have arrived just too early for the script.
    if (writeInTabs(origin, changes)) {
      forget(origin);
    }
  }

  /** It takes no lock: it runs among the listeners, one of which may have a dialog to answer. */
  private void forget(Origin origin) {
    Waiting done = waiting.remove(origin);
    if (done != null) {
      done.script.close();
    }
  }

  private boolean writeInTabs(Origin origin, Map<StorageKey, Change> changes) {
    boolean written = false;
    for (FrameHandle frame : frames.on(origin)) {
      String outcome =
          await(frames.evaluate(frame, SCRIPT, order(origin, changes, false)), origin)
              .map(JsonElement::getAsString)
              .orElse("elsewhere");
      if (outcome.equals("blocked")) {
        throw new UsherException(
            ErrorCode.CONFLICT,
            "A page on %s holds an IndexedDB database open, so it cannot be upgraded."
                    .formatted(origin)
                + " Close that tab or leave the site, then inject again.");
      }
      if (outcome.startsWith(REFUSED)) {
        throw new UsherException(
            ErrorCode.INVALID_ARGUMENT,
            "The browser refused to store %s on %s. Check its size and shape."
                .formatted(outcome.substring(REFUSED.length()), origin));
      }
      written |= outcome.equals("written");
    }
    return written;
  }

  private static JsonObject order(
      Origin origin, Map<StorageKey, Change> changes, boolean onArrival) {
    JsonArray list = new JsonArray();
    changes.forEach(
        (slot, change) -> {
          JsonObject item = Json.object("kind", slot.kind().name(), "name", slot.name());
          item.addProperty("value", change.value.reveal());
          if (change.was != null) {
            item.addProperty("was", change.was.reveal());
          }
          list.add(item);
        });
    return Json.object("origin", origin.toString(), "changes", list, "onArrival", onArrival);
  }

  private static <T> T await(CompletableFuture<T> step, Origin origin) {
    return Futures.await(step, DEADLINE, "writing the storage of " + origin);
  }
}
