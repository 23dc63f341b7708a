package dev.usher.session.internal.live;

import com.google.gson.JsonObject;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.PageHandle;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The pictures of one tab. It has its own CDP session, so a trace does not fix their size. */
final class Screencast implements AutoCloseable {
  private static final int QUALITY = 80;

  final PageHandle page;

  private final CompletableFuture<Cdp> session;
  private volatile boolean closed;

  Screencast(PageHandle page, Consumer<ViewUpdate> sink) {
    this.page = page;
    this.session = page.newCdp();
    Futures.ignore(
        session.thenAccept(
            cdp -> {
              cdp.on(
                  "Page.screencastFrame",
                  frame -> {
                    cdp.tell(
                        "Page.screencastFrameAck",
                        Json.object("sessionId", frame.get("sessionId")));
                    if (!closed) {
                      sink.accept(picture(frame));
                    }
                  });
              // Without the last flag, the frame that ends a burst can be skipped and never sent.
              cdp.tell(
                  "Page.startScreencast",
                  Json.object("format", "jpeg", "quality", QUALITY, "sendLastFrame", true));
            }));
  }

  private ViewUpdate picture(JsonObject frame) {
    JsonObject size = Json.child(frame, "metadata");
    ByteBuffer jpeg = ByteBuffer.wrap(Base64.getDecoder().decode(Json.text(frame, "data")));
    int width = size.get("deviceWidth").getAsInt();
    int viewport = page.viewportSize().map(PageHandle.ViewportSize::width).orElse(0);
    int zoom = width == Viewports.ZOOM * viewport ? Viewports.ZOOM : 1;
    return new ViewUpdate.Picture(jpeg, width / zoom, size.get("deviceHeight").getAsInt() / zoom);
  }

  @Override
  public void close() {
    closed = true;
    Futures.ignore(session.thenAccept(Cdp::close));
  }
}
