package dev.usher.session.internal.context;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.Omission;
import dev.usher.state.StateFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One reading of a context's cookies and storage. */
public final class StateCapture {
  private static final String SESSION_STORAGE =
      Resources.text(StateCapture.class, "read-session-storage.page.js");
  private static final Duration DEADLINE = Duration.ofSeconds(60);
  private static final Duration TAB_DEADLINE = Duration.ofSeconds(10);
  private static final String NOT_ASKED = "it is outside the origins that were asked for";

  private final SessionContext context;
  private final List<Omission> leftOut = new ArrayList<>();
  private final Set<Origin> readInTab = new HashSet<>();

  private StateCapture(SessionContext context) {
    this.context = context;
  }

  public static CapturedState ofAll(SessionContext context) {
    StateCapture capture = new StateCapture(context);
    BrowserState state = capture.read();
    capture.noteClosedTabs(context.frames().visited());
    return new CapturedState(state, capture.leftOut);
  }

  public static CapturedState of(SessionContext context, Collection<Origin> wanted) {
    StateCapture capture = new StateCapture(context);
    BrowserState all = capture.read();
    capture.noteClosedTabs(context.frames().visited().stream().filter(wanted::contains).toList());
    for (Origin origin : all.origins()) {
      if (!wanted.contains(origin)) {
        capture.leftOut.add(new Omission("the storage of " + origin, NOT_ASKED));
      }
    }
    for (Cookie cookie : all.cookies()) {
      if (wanted.stream().noneMatch(cookie::covers)) {
        String item = "cookie " + cookie.name() + " of " + cookie.domain();
        capture.leftOut.add(new Omission(item, NOT_ASKED));
      }
    }
    return new CapturedState(all.only(wanted), capture.leftOut);
  }

  private BrowserState read() {
    context.control().flush();
    BrowserState pending = context.storage().pending();
    JsonObject json = storageState();
    if (ContextCookies.removeNameless(json.getAsJsonArray("cookies"))) {
      leftOut.add(new Omission("a cookie", "it has no name"));
    }
    JsonArray origins = json.getAsJsonArray("origins");
    origins.forEach(origin -> dropHollowRecords(origin.getAsJsonObject()));
    // A later entry wins, so the current tab is read last.
    FrameHandle current = context.currentFrame().orElse(null);
    context.frames().top().stream()
        .sorted(Comparator.comparing(frame -> frame.equals(current)))
        .forEach(frame -> sessionStorage(frame).ifPresent(origins::add));
    StateFile file = StateFile.parse(json.toString());
    leftOut.addAll(file.leftOut());
    return BrowserState.builder().add(file.state()).add(pending).build();
  }

  /** Playwright reads origins that no tab is on in a hidden tab, without loading the site. */
  private JsonObject storageState() {
    try {
      return storageState(true);
    } catch (UsherException e) {
      JsonObject rest = storageState(false);
      leftOut.add(new Omission("IndexedDB", "the browser could not read it"));
      return rest;
    }
  }

  private JsonObject storageState(boolean indexedDb) {
    var call = context.remote().storageState(indexedDb, DEADLINE);
    return Futures.await(call, DEADLINE, "reading cookies and storage");
  }

  /** Playwright writes nothing for a key or a whole value that is 0, false, null or empty text. */
  private void dropHollowRecords(JsonObject origin) {
    for (JsonElement database : Json.items(origin, "indexedDB")) {
      for (JsonElement each : Json.items(database.getAsJsonObject(), "stores")) {
        JsonObject store = each.getAsJsonObject();
        if (Json.items(store, "records").stream()
            .anyMatch(it -> holdsEmptied(it.getAsJsonObject().get("valueEncoded")))) {
          String item =
              "any Blob or CryptoKey in IndexedDB store %s on %s"
                  .formatted(Json.text(store, "name"), Json.text(origin, "origin"));
          leftOut.add(new Omission(item, "it cannot be copied, and becomes an empty object"));
        }
        boolean keyInValue = store.has("keyPath") || store.has("keyPathArray");
        if (Json.items(store, "records")
            .removeIf(record -> !has(record, "value") || !(keyInValue || has(record, "key")))) {
          String item =
              "some records of IndexedDB store %s on %s"
                  .formatted(Json.text(store, "name"), Json.text(origin, "origin"));
          leftOut.add(new Omission(item, "their key or value is 0, false, null or empty"));
        }
      }
    }
  }

  /**
   * Playwright encodes a value that is not plain JSON, and what it cannot read as an empty object.
   */
  private static boolean holdsEmptied(@Nullable JsonElement encoded) {
    if (encoded instanceof JsonObject node) {
      return (node.get("o") instanceof JsonArray fields && fields.isEmpty())
          || node.asMap().values().stream().anyMatch(StateCapture::holdsEmptied);
    }
    return encoded instanceof JsonArray items
        && items.asList().stream().anyMatch(StateCapture::holdsEmptied);
  }

  private static boolean has(JsonElement record, String part) {
    return record.getAsJsonObject().has(part) || record.getAsJsonObject().has(part + "Encoded");
  }

  private Optional<JsonElement> sessionStorage(FrameHandle frame) {
    Optional<Origin> origin = FrameOrigins.originOf(frame);
    if (origin.isEmpty()) {
      return Optional.empty();
    }
    var reading =
        context
            .frames()
            .evaluate(frame, SESSION_STORAGE, JsonNull.INSTANCE)
            .completeOnTimeout(Optional.empty(), TAB_DEADLINE.toMillis(), MILLISECONDS);
    Optional<JsonElement> entry = Futures.await(reading, DEADLINE, "reading sessionStorage");
    entry.ifPresent(unused -> readInTab.add(origin.get()));
    return entry;
  }

  private void noteClosedTabs(Collection<Origin> origins) {
    origins.stream()
        .filter(origin -> !readInTab.contains(origin))
        .sorted(Comparator.comparing(Origin::toString))
        .map(
            origin ->
                new Omission(
                    "any sessionStorage of " + origin,
                    "it can be read only in a tab that is there"))
        .forEach(leftOut::add);
  }
}
