package dev.usher.session.internal.live;

import com.google.gson.JsonObject;
import dev.usher.handoff.internal.view.Sight;
import dev.usher.session.internal.driver.Cdp;
import dev.usher.session.internal.driver.Futures;
import dev.usher.session.internal.driver.Json;
import dev.usher.session.internal.driver.Library;
import dev.usher.session.internal.driver.RemoteObject;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The pictures of one tab. It has its own CDP session, so a trace does not fix their size. */
final class Screencast implements AutoCloseable {
  private static final int QUALITY = 80;

  final RemoteObject page;

  private final CompletableFuture<Cdp> session;
  private volatile boolean closed;

  Screencast(Library library, RemoteObject page, Consumer<Sight> sink) {
    this.page = page;
    this.session = library.newCdp(page);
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

  private Sight picture(JsonObject frame) {
    JsonObject size = Json.child(frame, "metadata");
    ByteBuffer jpeg = ByteBuffer.wrap(Base64.getDecoder().decode(Json.text(frame, "data")));
    int width = size.get("deviceWidth").getAsInt();
    double viewport = FrameForm.number(Json.child(page.initializer(), "viewportSize"), "width");
    int zoom = width == Viewports.ZOOM * viewport ? Viewports.ZOOM : 1;
    return new Sight.Picture(jpeg, width / zoom, size.get("deviceHeight").getAsInt() / zoom);
  }

  @Override
  public void close() {
    closed = true;
    Futures.ignore(session.thenAccept(Cdp::close));
  }
}
