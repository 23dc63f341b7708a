package dev.usher.internal;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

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
      replace(file, draft);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Renames a finished draft to the file, unless that would destroy a device or a pipe. */
  public static void replace(Path file, Path draft) throws IOException {
    if (!isPlain(file)) {
      throw new FileSystemException(file.toString(), null, "it is not a plain file");
    }
    Files.move(draft, file, ATOMIC_MOVE);
  }

  /** Whether it is absent or a plain file. A redirected {@code /dev/stdout} only looks like one. */
  public static boolean isPlain(Path file) {
    boolean stream =
        Files.isSymbolicLink(file) && file.toAbsolutePath().normalize().startsWith("/dev");
    return !stream && (!Files.exists(file) || Files.isRegularFile(file));
  }

  private static FileAttribute<?>[] mode(Path path, String permissions) throws IOException {
    Set<String> views = path.getFileSystem().supportedFileAttributeViews();
    if (!views.contains("posix")) {
      return views.contains("acl")
          ? new FileAttribute<?>[] {ownerOnly(path.getFileSystem())}
          : new FileAttribute<?>[0];
    }
    return new FileAttribute<?>[] {
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
    };
  }

  /** What stands for a mode on Windows: an access list that names only this process's user. */
  static FileAttribute<List<AclEntry>> ownerOnly(FileSystem files) throws IOException {
    // For a service, user.name is the machine's account, which no access list knows.
    String user = ProcessHandle.current().info().user().orElse(System.getProperty("user.name"));
    AclEntry everything =
        AclEntry.newBuilder()
            .setType(AclEntryType.ALLOW)
            .setPrincipal(files.getUserPrincipalLookupService().lookupPrincipalByName(user))
            .setPermissions(EnumSet.allOf(AclEntryPermission.class))
            .setFlags(AclEntryFlag.DIRECTORY_INHERIT, AclEntryFlag.FILE_INHERIT)
            .build();
    return new AccessList("acl:acl", List.of(everything));
  }

  private record AccessList(String name, List<AclEntry> value)
      implements FileAttribute<List<AclEntry>> {}
}
