package dev.usher.internal;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A temporary folder that only this user can enter, for files that may hold secrets. If its process
 * is killed, the next {@link #sweep} by any of the user's processes removes it.
 *
 * <p>The owner holds a lock on a file in it, which the system releases however the process ends. A
 * pid alone would not do, since containers can share a temporary folder.
 */
public final class ScratchFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ScratchFolder.class);
  private static final String PREFIX = "usher-";

  /**
   * Closing any channel on a file ends this process's lock on it, so a sweep skips these by name.
   */
  private static final String OWN_LOCK =
      "owner-%d-%d.lock"
          .formatted(
              ProcessHandle.current().pid(),
              ProcessHandle.current().info().startInstant().map(Instant::toEpochMilli).orElse(0L));

  /** A browser that is being killed may still add a file. */
  private static final RetryPolicy<Object> REMOVING =
      RetryPolicy.builder()
          .handle(IOException.class)
          .withMaxAttempts(5)
          .withDelay(Duration.ofMillis(20))
          .build();

  private final Path path;
  private final FileChannel lock;

  private ScratchFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  public static ScratchFolder create() throws IOException {
    Path folder = Files.createTempDirectory(PREFIX);
    Path draft = folder.resolve("owner");
    FileChannel lock =
        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      // It is named only once it is locked. On a file system with no locks it is never swept.
      if (lock.tryLock() != null) {
        Files.move(draft, folder.resolve(OWN_LOCK));
      }
    } catch (IOException e) {
      LOG.debug("{} cannot be locked", draft, e);
    }
    return new ScratchFolder(folder, lock);
  }

  public Path path() {
    return path;
  }

  /** Removes the folders beside this one whose owners have died. */
  public void sweep() {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(path.resolveSibling(""), PREFIX + "*")) {
      UserPrincipal user = Files.getOwner(path);
      for (Path folder : folders) {
        if (isAbandoned(folder, user)) {
          remove(folder);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      LOG.debug("The temporary folder cannot be searched", e);
    }
  }

  private static boolean isAbandoned(Path folder, UserPrincipal user) {
    try {
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)) {
        return false;
      }
      try (DirectoryStream<Path> locks = Files.newDirectoryStream(folder, "owner-*.lock")) {
        for (Path file : locks) {
          if (!file.endsWith(OWN_LOCK)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
              return channel.tryLock() != null;
            }
          }
        }
      }
    } catch (IOException | DirectoryIteratorException | OverlappingFileLockException e) {
      LOG.debug("{} is being removed by someone else", folder, e);
    }
    return false;
  }

  /**
   * Traces go first, since they hold secrets in the clear, and the lock last, so that a removal cut
   * short is resumed.
   */
  private static void remove(Path folder) {
    try {
      Failsafe.with(REMOVING)
          .run(
              () -> {
                deleteUnder(folder, file -> folder.relativize(file).toString().contains("trace"));
                deleteUnder(
                    folder,
                    file ->
                        !file.equals(folder)
                            && !folder.relativize(file).toString().startsWith("owner-"));
                delete(folder);
              });
    } catch (FailsafeException e) {
      LOG.warn("{} may hold secrets, and could not be removed. Delete it.", folder, e.getCause());
    }
  }

  /** Deletes a folder and all that is in it, if it exists. Links are not followed. */
  public static void delete(Path folder) throws IOException {
    deleteUnder(folder, file -> true);
  }

  private static void deleteUnder(Path folder, Predicate<Path> which) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path file : paths.filter(which).sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
  }

  @Override
  public void close() {
    remove(path);
    try {
      lock.close();
    } catch (IOException e) {
      LOG.debug("The lock on {} did not close", path, e);
    }
  }
}
