package dev.usher.session.internal.live;

import dev.usher.net.Origin;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Facts about frames, and the bounded wait that every question to a page needs. */
final class LiveFrames {
  /** A page can be busy or blocked for as long as it likes, and a person cannot wait for it. */
  static final Duration PATIENCE = Duration.ofSeconds(5);

  private LiveFrames() {}

  /** The origin by the browser's word. A blank or inline frame has its parent's. */
  static Optional<Origin> originOf(RemoteObject frame) {
    String url = Json.text(frame.initializer(), "url");
    return url.isEmpty() || url.startsWith("about:")
        ? frame.findRef("parentFrame").flatMap(LiveFrames::originOf)
        : Origin.parse(url.replaceFirst("^blob:", ""));
  }

  /** False for a lazy frame that has not begun to load, in which a script would wait for ever. */
  static boolean hasDocument(RemoteObject frame) {
    return !Json.text(frame.initializer(), "url").isEmpty();
  }

  /** Every frame of every tab that script can run in. */
  static Stream<RemoteObject> withDocuments(ControlChannel control) {
    return control.pages().stream()
        .flatMap(page -> control.frames(page).stream())
        .filter(LiveFrames::hasDocument);
  }

  static String originText(RemoteObject frame) {
    return originOf(frame).map(Origin::toString).orElse("");
  }

  /** The result, unless the call fails or is slow, as it is when its page moves on. */
  static <T> Optional<T> answer(CompletableFuture<T> call) {
    return Futures.settles(call, PATIENCE) && !call.isCompletedExceptionally()
        ? Optional.ofNullable(call.join())
        : Optional.empty();
  }
}
