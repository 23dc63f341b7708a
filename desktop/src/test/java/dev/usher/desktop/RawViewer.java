package dev.usher.desktop;

import dev.usher.net.Origin;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A VNC client on the gateway's socket that, unlike noVNC, sends whatever it is told to. */
final class RawViewer implements WebSocket.Listener, AutoCloseable {
  private final Pipe received = Pipe.open();
  private final DataInputStream in =
      new DataInputStream(Channels.newInputStream(received.source()));
  private final CompletableFuture<Integer> closed = new CompletableFuture<>();
  private final WebSocket socket;

  RawViewer(String link, String ticket) throws IOException {
    URI url = URI.create(link.replaceFirst("^http", "ws").replaceFirst("#.*", "/screen"));
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .header("Origin", Origin.of(link).toString())
            .buildAsync(url, this)
            .join();
    socket.sendText(ticket, true).join();
  }

  /** Asks for the desktop to itself, which the gateway must not pass on. */
  RawViewer greet() throws IOException {
    in.skipNBytes(12);
    send("RFB 003.008\n".getBytes(StandardCharsets.US_ASCII));
    in.skipNBytes(in.readUnsignedByte());
    send(new byte[] {1});
    in.skipNBytes(4);
    send(new byte[] {0});
    in.skipNBytes(20);
    in.skipNBytes(in.readInt());
    return this;
  }

  RawViewer movePointer(int x, int y) {
    return send(new byte[] {5, 0, 0, (byte) x, 0, (byte) y});
  }

  /** Fetches one pixel, so that the server has dealt with everything sent before. */
  void roundTrip() throws IOException {
    send(new byte[] {3, 0, 0, 100, 0, 100, 0, 1, 0, 1});
    in.skipNBytes(2);
    for (int rectangles = in.readUnsignedShort(); rectangles > 0; rectangles--) {
      in.skipNBytes(4);
      in.skipNBytes(4L * in.readUnsignedShort() * in.readUnsignedShort() + 4);
    }
  }

  RawViewer send(byte[] bytes) {
    socket.sendBinary(ByteBuffer.wrap(bytes), true).join();
    return this;
  }

  int awaitClose() {
    return closed.join();
  }

  @Override
  public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
    try {
      received.sink().write(data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    from.request(1);
    return null;
  }

  @Override
  public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
    closed.complete(status);
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    closed.complete(1006);
  }

  @Override
  public void close() {
    socket.abort();
  }
}
