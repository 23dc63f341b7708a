package dev.usher.session.internal.live;

import dev.usher.net.Origin;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.RequestHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Facts about frames, and the bounded wait that every question to a page needs. */
final class LiveFrames {
  /** A page can be busy or blocked for as long as it likes, and a person cannot wait for it. */
  static final Duration PATIENCE = Duration.ofSeconds(5);

  private LiveFrames() {}

  /**
   * The origin by the browser's word. A blank or inline frame has its parent's, and an error page
   * the one that failed.
   */
  static Optional<Origin> originOf(FrameHandle frame) {
    FrameHandle.Load load = frame.load();
    String url =
        load.error().flatMap(failed -> load.request()).map(RequestHandle::url).orElse(frame.url());
    return url.isEmpty() || url.startsWith("about:")
        ? frame.parentFrame().flatMap(LiveFrames::originOf)
        : Origin.parse(url.replaceFirst("^blob:", ""));
  }

  /** False for a lazy frame that has not begun to load, in which a script would wait for ever. */
  static boolean hasDocument(FrameHandle frame) {
    return !frame.url().isEmpty();
  }

  /** Every frame of every tab that script can run in. */
  static Stream<FrameHandle> withDocuments(BrowserHandle control) {
    return control.pages().stream()
        .flatMap(page -> page.frames().stream())
        .filter(LiveFrames::hasDocument);
  }

  static String originText(FrameHandle frame) {
    return originOf(frame).map(Origin::toString).orElse("");
  }

  /** The result, unless the call fails or is slow, as it is when its page moves on. */
  static <T> Optional<T> answer(CompletableFuture<T> call) {
    return Futures.settles(call, PATIENCE) && !call.isCompletedExceptionally()
        ? Optional.ofNullable(call.join())
        : Optional.empty();
  }
}
