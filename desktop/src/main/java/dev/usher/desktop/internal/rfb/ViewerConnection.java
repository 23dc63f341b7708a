package dev.usher.desktop.internal.rfb;

import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.VncScreen;
import dev.usher.internal.Threads;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One viewer's filtered connection to the VNC server. Input is written while the lease's gate is
 * held and is never queued, so none can land after control has changed.
 */
public final class ViewerConnection implements VncScreen.Connection, ClientFilter.Output {
  private static final Logger LOG = LoggerFactory.getLogger(ViewerConnection.class);
  private static final ThreadFactory THREADS = Threads.named("screen");
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final Duration WRITE_LIMIT = Duration.ofSeconds(5);
  private static final Duration WRITE_PAUSE = Duration.ofMillis(2);

  /** Readies the desktop for a key that is about to be pressed. */
  public interface Keyboard {
    void provide(int keysym) throws IOException;
  }

  private final ClientFilter filter = new ClientFilter(this);
  private final HeldInput held = new HeldInput();
  private final SocketChannel server;
  private final Selector readable;
  private final Consumer<Input> gate;
  private final Keyboard keyboard;
  private final VncScreen.Peer viewer;
  private boolean wroteInput;

  private ViewerConnection(
      Path socket, Keyboard keyboard, Consumer<Input> gate, VncScreen.Peer viewer)
      throws IOException {
    this.gate = gate;
    this.keyboard = keyboard;
    this.viewer = viewer;
    server = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    readable = Selector.open();
    server.configureBlocking(false).register(readable, SelectionKey.OP_READ);
  }

  public static ViewerConnection open(
      Path socket, Keyboard keyboard, Consumer<Input> gate, VncScreen.Peer viewer)
      throws IOException {
    ViewerConnection connection = new ViewerConnection(socket, keyboard, gate, viewer);
    THREADS.newThread(connection::relayPicture).start();
    return connection;
  }

  private void relayPicture() {
    ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
    try {
      while (server.read(chunk.clear()) >= 0) {
        if (chunk.position() > 0) {
          viewer.send(chunk.flip());
        } else {
          readable.select(key -> {});
        }
      }
    } catch (IOException | ClosedSelectorException e) {
      LOG.debug("A viewer's picture ended with {}", e.getClass().getName());
    } finally {
      close();
      viewer.ended();
    }
  }

  @Override
  public void receive(ByteBuffer bytes) {
    orClose(() -> filter.accept(bytes));
  }

  @Override
  public void harmless(byte[] message) throws IOException {
    write(message);
  }

  @Override
  public void input(byte[] message) {
    gate.accept(new Input.Relayed(() -> orClose(() -> writeInput(message))));
  }

  private synchronized void writeInput(byte[] message) throws IOException {
    if (message[0] == ClientFilter.KEY && message[1] != 0) {
      keyboard.provide(ByteBuffer.wrap(message).getInt(4));
    }
    wroteInput = true;
    held.note(message);
    write(message);
  }

  /** A paste arrives as a burst of keys, which can fill the socket before the server next reads. */
  private synchronized void write(byte[] message) throws IOException {
    ByteBuffer rest = ByteBuffer.wrap(message);
    long deadline = System.nanoTime() + WRITE_LIMIT.toNanos();
    server.write(rest);
    while (rest.hasRemaining()) {
      if (System.nanoTime() - deadline > 0) {
        // Whatever followed half a message would be read as its other half.
        server.close();
        throw new IOException("The VNC server is not reading");
      }
      LockSupport.parkNanos(WRITE_PAUSE.toNanos());
      server.write(rest);
    }
  }

  public synchronized void releaseHeld() {
    try {
      for (byte[] release : held.takeReleases()) {
        write(release);
      }
    } catch (IOException e) {
      LOG.debug("The connection is gone, and the server lets its keys go");
    }
  }

  public boolean isOpen() {
    return readable.isOpen();
  }

  @Override
  public void close() {
    releaseHeld();
    letInputLand();
    try (readable) {
      server.close();
    } catch (IOException e) {
      LOG.debug("Could not close a viewer's connection", e);
    }
  }

  /** The server would drop what it has not read yet on finding that it can no longer write. */
  private synchronized void letInputLand() {
    long deadline = System.nanoTime() + WRITE_LIMIT.toNanos();
    ByteBuffer discarded = ByteBuffer.allocate(CHUNK_BYTES);
    try {
      server.shutdownOutput();
      while (wroteInput
          && server.read(discarded.clear()) >= 0
          && System.nanoTime() - deadline < 0) {
        LockSupport.parkNanos(WRITE_PAUSE.toNanos());
      }
    } catch (IOException e) {
      LOG.debug("The connection was closed already");
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private void orClose(Step step) {
    try {
      step.run();
    } catch (IOException e) {
      LOG.debug("Closing a viewer's connection: {}", e.getMessage());
      close();
    }
  }
}
