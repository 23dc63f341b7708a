package dev.usher.cli.internal.browser;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Chrome's claim on a profile. Chrome trusts the host name and pid in it, so after a crash and a
 * new container name or a reused pid it refuses to start, or ends a stranger.
 */
final class ProfileLock {
  private static final String SOCKET = "SingletonSocket";

  private ProfileLock() {}

  /** Removes the claim unless a Chrome still answers on its socket. No process is signalled. */
  static void clearIfStale(Path profile) throws IOException {
    if (answers(profile.resolve(SOCKET))) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "A Chrome that Usher did not start is using " + profile + ". Close it, then try again.");
    }
    for (String name : List.of("SingletonLock", "SingletonCookie", SOCKET)) {
      Files.deleteIfExists(profile.resolve(name));
    }
  }

  private static boolean answers(Path link) {
    try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(link.toRealPath()))) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
