package dev.usher.internal;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Folders (0700) and files (0600) that are private from the moment they exist. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Creates a folder and its parents. One that exists keeps its mode. */
  public static Path folder(Path folder) throws IOException {
    return Files.isDirectory(folder)
        ? folder
        : Files.createDirectories(folder, mode(folder, "rwx------"));
  }

  /** Creates an empty file unless it exists. */
  public static Path touch(Path file) throws IOException {
    try {
      return Files.createFile(file, mode(file, "rw-------"));
    } catch (FileAlreadyExistsException e) {
      return file;
    }
  }

  /** Replaces a file in one step: a reader or a crash sees the old content or the new. */
  public static void write(Path file, byte[] content) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    Path draft = Files.createTempFile(folder, ".usher-", ".tmp", mode(file, "rw-------"));
    try {
      Files.write(draft, content, WRITE, SYNC);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static FileAttribute<?>[] mode(Path path, String permissions) {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return new FileAttribute<?>[0];
    }
    return new FileAttribute<?>[] {
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
    };
  }
}
