package dev.usher.session.internal.context;

import com.google.gson.JsonElement;
import dev.usher.net.Origin;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;

/** Where one context's tabs are and have been, as the library sees it from any thread. */
public final class FrameOrigins {
  private final BrowserHandle control;
  private final Set<Origin> visited = new CopyOnWriteArraySet<>();
  private final List<Consumer<Origin>> listeners = new CopyOnWriteArrayList<>();

  FrameOrigins(BrowserHandle control) {
    this.control = control;
    top().forEach(frame -> arrived(originOf(frame)));
    // A popup is announced only once its first document is there.
    control.onPage(page -> arrived(originOf(page.mainFrame())));
    control.onNavigation(
        move -> {
          if (move.newDocument() && move.frame().parentFrame().isEmpty()) {
            arrived(Origin.parse(move.url()));
          }
        });
  }

  /** Tells a listener of each new top-level document. */
  void onArrival(Consumer<Origin> listener) {
    listeners.add(listener);
  }

  /** The main frame of each tab. */
  List<FrameHandle> top() {
    return control.pages().stream().map(PageHandle::mainFrame).toList();
  }

  /** The main frame of each tab that is on an origin. */
  public List<FrameHandle> on(Origin origin) {
    return top().stream().filter(frame -> originOf(frame).equals(Optional.of(origin))).toList();
  }

  Set<Origin> visited() {
    return Set.copyOf(visited);
  }

  /** Calls a page script. There is no result if the document went away or has no storage. */
  public CompletableFuture<Optional<JsonElement>> evaluate(
      FrameHandle frame, String function, JsonElement argument) {
    return frame
        .evaluate(function, argument)
        .handle((result, failure) -> Optional.ofNullable(result));
  }

  public static Optional<Origin> originOf(FrameHandle frame) {
    return Origin.parse(frame.url());
  }

  private void arrived(Optional<Origin> place) {
    place.ifPresent(
        origin -> {
          visited.add(origin);
          listeners.forEach(listener -> listener.accept(origin));
        });
  }
}
