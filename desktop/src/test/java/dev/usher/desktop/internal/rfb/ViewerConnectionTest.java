package dev.usher.desktop.internal.rfb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.VncScreen;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewerConnectionTest {
  private static final int KEYS = 50_000;
  private static final byte[] KEY_UP = {ClientFilter.KEY, 0, 0, 0, 0, 0, 0, 'a'};

  @Test
  void longPasteWaitsForAServerThatIsBehind(@TempDir Path folder) throws IOException {
    Path socket = folder.resolve("vnc");
    try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      listener.bind(UnixDomainSocketAddress.of(socket));
      ViewerConnection connection =
          ViewerConnection.open(
              socket, keysym -> {}, key -> ((Input.Relayed) key).deliver().run(), new Blind());
      Thread paste =
          new Thread(
              () -> {
                for (int key = 0; key < KEYS; key++) {
                  connection.input(KEY_UP);
                }
                connection.close();
              });
      paste.start();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> !paste.isAlive() || paste.getState() == Thread.State.TIMED_WAITING);

      try (SocketChannel server = listener.accept()) {
        assertThat(Channels.newInputStream(server).readAllBytes().length)
            .isEqualTo(KEYS * KEY_UP.length);
      }
    }
  }

  private static final class Blind implements VncScreen.Peer {
    @Override
    public void send(ByteBuffer bytes) {}

    @Override
    public void ended() {}
  }
}
