package dev.usher.cli.internal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * How {@code usher screen link} gets a link from the supervisor, so that no link is ever in a file.
 * The request is one byte, which says whether it allows taking over; the answer is the link.
 */
final class WatchLinkSocket implements AutoCloseable {
  private final ServerSocketChannel server;

  /** The path is in a private folder, which is all that guards it. */
  WatchLinkSocket(Path path, Function<Boolean, Secret> newLink) throws IOException {
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server.bind(UnixDomainSocketAddress.of(path));
    Threads.named("links").newThread(() -> serve(newLink)).start();
  }

  static String ask(String path, boolean mayControl) throws IOException {
    try (SocketChannel supervisor = SocketChannel.open(UnixDomainSocketAddress.of(path))) {
      Channels.newOutputStream(supervisor).write(mayControl ? 1 : 0);
      String link = new String(Channels.newInputStream(supervisor).readAllBytes(), UTF_8);
      if (link.isEmpty()) {
        throw new UsherException(
            ErrorCode.DESKTOP_UNAVAILABLE,
            "The desktop's supervisor could not make a link. Check usher screen status.");
      }
      return link;
    }
  }

  private void serve(Function<Boolean, Secret> newLink) {
    while (server.isOpen()) {
      try (SocketChannel client = server.accept()) {
        boolean mayControl = Channels.newInputStream(client).read() == 1;
        Channels.newOutputStream(client).write(newLink.apply(mayControl).reveal().getBytes(UTF_8));
      } catch (IOException | UsherException e) {
        if (server.isOpen()) {
          LoggerFactory.getLogger(WatchLinkSocket.class)
              .warn("No link was given: {}", e.toString());
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
