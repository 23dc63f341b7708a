package dev.usher.cli.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.cli.internal.Invocation;
import dev.usher.internal.Home;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/**
 * The project that a shell stands in. Each has a server and sessions of its own, since each has its
 * own adapter and variables.
 *
 * @param id differs by store and tenant too
 */
record WorkingTree(Path root, String id) {
  /** The nearest Git checkout, else the folder of the nearest adapter file, else this folder. */
  static WorkingTree of(Invocation usher) throws IOException {
    Path here = Path.of("").toRealPath();
    Path root = holding(".git", here).or(() -> holding(Invocation.ADAPTER_FILE, here)).orElse(here);
    String store = usher.storeUrl().or(() -> Home.variable("USHER_STORE")).orElse("");
    String key = String.join("\n", root.toString(), usher.tenant(), store);
    return new WorkingTree(root, UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString());
  }

  private static Optional<Path> holding(String name, Path start) {
    Path folder = start;
    while (folder != null && !Files.exists(folder.resolve(name))) {
      folder = folder.getParent();
    }
    return Optional.ofNullable(folder);
  }

  /** Where its server keeps its files. */
  Path folder() {
    return Home.state().resolve("calls").resolve(id);
  }

  /** Notes where the socket is. A socket's path is too short to be under every home folder. */
  void publish(Path socket) throws IOException {
    PrivateFiles.write(socketNote(), socket.toString().getBytes(UTF_8));
  }

  /** A connection to its server, if that is up. */
  Optional<SocketChannel> connect() {
    try {
      Path socket = Path.of(Files.readString(socketNote()));
      // After a crash, another user could have made a socket at the same temporary path.
      return Files.getOwner(socket).equals(Files.getOwner(socketNote()))
          ? Optional.of(SocketChannel.open(UnixDomainSocketAddress.of(socket)))
          : Optional.empty();
    } catch (IOException down) {
      return Optional.empty();
    }
  }

  private Path socketNote() {
    return folder().resolve("socket");
  }
}
