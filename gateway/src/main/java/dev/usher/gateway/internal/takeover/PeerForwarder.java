package dev.usher.gateway.internal.takeover;

import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/**
 * Carries a viewer's messages to the gateway that owns its link, and back. It reads the next only
 * once the last is written, so it queues nothing, and when either side ends so does the other.
 */
final class PeerForwarder {
  private static final int SEND_SECONDS = 30;

  private final WebSocket owner;
  private final Session viewer;

  private PeerForwarder(WebSocket owner, Session viewer) {
    this.owner = owner;
    this.viewer = viewer;
  }

  static PeerForwarder open(WebSocket.Builder request, URI url, Session viewer) {
    return new PeerForwarder(request.buildAsync(url, new ToViewer(viewer)).join(), viewer);
  }

  void send(String text) {
    await(owner.sendText(text, true));
  }

  void send(ByteBuffer bytes) {
    await(owner.sendBinary(bytes, true));
  }

  /** To the owner this is a lost connection, which keeps the agent fenced. */
  void close() {
    owner.abort();
  }

  private void await(CompletableFuture<WebSocket> sending) {
    try {
      sending.orTimeout(SEND_SECONDS, TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      close();
      viewer.disconnect();
    }
  }

  private record ToViewer(Session viewer) implements WebSocket.Listener {
    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      return pass(from, sent -> viewer.sendPartialText(part.toString(), last, sent));
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
      return pass(from, sent -> viewer.sendPartialBinary(part, last, sent));
    }

    private static CompletionStage<?> pass(WebSocket from, Consumer<Callback.Completable> send) {
      return Callback.Completable.with(send)
          .whenComplete(
              (unused, failure) -> {
                if (failure == null) {
                  from.request(1);
                } else {
                  from.abort();
                }
              });
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
      // This status stands for a lost connection, and may not be sent.
      if (status == StatusCode.ABNORMAL) {
        viewer.disconnect();
      } else {
        viewer.close(status, reason, Callback.NOOP);
      }
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
      viewer.disconnect();
    }
  }
}
