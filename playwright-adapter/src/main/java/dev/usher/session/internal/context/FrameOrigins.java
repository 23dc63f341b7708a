package dev.usher.session.internal.context;

import com.google.gson.JsonElement;
import dev.usher.net.Origin;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;

/** Where one context's tabs are and have been, as the library sees it from any thread. */
public final class FrameOrigins {
  private final ControlChannel control;
  private final Set<Origin> visited = new CopyOnWriteArraySet<>();
  private final List<Consumer<Origin>> listeners = new CopyOnWriteArrayList<>();

  FrameOrigins(ControlChannel control) {
    this.control = control;
    top().forEach(frame -> arrived(originOf(frame)));
    // A popup is announced only once its first document is there.
    control.onAlways(
        "BrowserContext",
        "page",
        event -> arrived(originOf(event.object("page").ref("mainFrame"))));
    control.onAlways(
        "Frame",
        "navigated",
        event -> {
          boolean top = !event.source().initializer().has("parentFrame");
          if (top && event.json().has("newDocument") && !event.json().has("error")) {
            arrived(Origin.parse(event.json().get("url").getAsString()));
          }
        });
  }

  /** Tells a listener of each new top-level document. */
  void onArrival(Consumer<Origin> listener) {
    listeners.add(listener);
  }

  /** The main frame of each tab. */
  List<RemoteObject> top() {
    return control.pages().stream().map(page -> page.ref("mainFrame")).toList();
  }

  /** The main frame of each tab that is on an origin. */
  public List<RemoteObject> on(Origin origin) {
    return top().stream().filter(frame -> originOf(frame).equals(Optional.of(origin))).toList();
  }

  Set<Origin> visited() {
    return Set.copyOf(visited);
  }

  /** Calls a page script. There is no result if the document went away or has no storage. */
  public CompletableFuture<Optional<JsonElement>> evaluate(
      RemoteObject frame, String function, JsonElement argument) {
    return control
        .evaluate(frame, function, argument)
        .handle((result, failure) -> Optional.ofNullable(result));
  }

  public static Optional<Origin> originOf(RemoteObject frame) {
    return Origin.parse(frame.initializer().get("url").getAsString());
  }

  private void arrived(Optional<Origin> place) {
    place.ifPresent(
        origin -> {
          visited.add(origin);
          listeners.forEach(listener -> listener.accept(origin));
        });
  }
}
