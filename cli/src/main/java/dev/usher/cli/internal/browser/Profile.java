package dev.usher.cli.internal.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Readies the shared Chrome's profile folder for a start. */
final class Profile {
  private static final String SOCKET = "SingletonSocket";

  /** Otherwise cookies with no expiry, which most logins are, go when the last tab closes. */
  private static final String CONTINUE_LAST_SESSION = "{\"session\":{\"restore_on_startup\":1}}";

  private Profile() {}

  static void prepare(Path profile) throws IOException {
    Path data = PrivateFiles.folder(profile.resolve("Default"));
    clearStaleLock(profile);
    if (!Files.exists(data.resolve("Preferences"))) {
      PrivateFiles.write(data.resolve("Preferences"), CONTINUE_LAST_SESSION.getBytes(UTF_8));
    }
    forgetTabs(data.resolve("Sessions"));
    forgetTabs(data.resolve("Sessions_Encrypted"));
  }

  /**
   * Chrome trusts the host name and pid in its lock, so after a crash and a new container name or a
   * reused pid it refuses to start. The lock is stale unless a Chrome answers on its socket.
   */
  private static void clearStaleLock(Path profile) throws IOException {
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

  /** The last session's cookies are wanted back, but not its tabs, which would load their sites. */
  private static void forgetTabs(Path sessions) throws IOException {
    if (Files.isDirectory(sessions)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(sessions)) {
        for (Path file : files) {
          Files.delete(file);
        }
      }
    }
  }
}
