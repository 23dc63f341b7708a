package dev.usher.handoff.internal.view;

import dev.usher.internal.Home;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** A desktop's VNC server, which each viewer's noVNC talks to through a connection of its own. */
public interface VncScreen {
  /** The noVNC that the page loads: {@code USHER_NOVNC}, else the system's package. */
  static Optional<Path> noVnc() {
    return Optional.of(Path.of(Home.variable("USHER_NOVNC").orElse("/usr/share/novnc")))
        .filter(folder -> Files.isRegularFile(folder.resolve("core/rfb.js")));
  }

  /**
   * Connects one viewer.
   *
   * @param gate takes each piece of input, and passes it to the surface only for the lease's holder
   */
  Connection connect(Consumer<Input> gate, Peer viewer) throws IOException;

  /** The viewer's end. */
  interface Peer {
    /** Blocks until the bytes are sent, so a slow viewer slows only its own picture. */
    void send(ByteBuffer bytes) throws IOException;

    void ended();
  }

  /** The desktop's end. */
  interface Connection extends AutoCloseable {
    /** Takes the viewer's bytes, however they were cut up. A breach of the protocol closes it. */
    void receive(ByteBuffer bytes);

    @Override
    void close();
  }
}
