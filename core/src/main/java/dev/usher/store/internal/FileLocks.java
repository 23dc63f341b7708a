package dev.usher.store.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import dev.usher.internal.ThisProcess;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Locks as OS locks on empty files. A file is never deleted: a process that had opened the old one
 * would then hold the same lock as one that made a new one.
 */
final class FileLocks extends Locks {
  private final Path folder;

  FileLocks(Path folder) {
    try {
      this.folder = PrivateFiles.folder(folder).toRealPath();
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  @Override
  Path turnKey(String name) {
    return folder.resolve(DigestUtils.sha256Hex(name).substring(0, 32));
  }

  @Override
  Optional<Runnable> tryOnce(String name) {
    try {
      FileChannel file =
          FileChannel.open(PrivateFiles.touch(turnKey(name)), StandardOpenOption.WRITE);
      boolean held = false;
      try {
        if (file.tryLock() != null) {
          Files.writeString(PrivateFiles.touch(holderFile(name)), ThisProcess.NAME);
          held = true;
        }
        return held ? Optional.of(() -> release(file)) : Optional.empty();
      } finally {
        if (!held) {
          file.close();
        }
      }
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** Apart from the lock's own file, since closing that after a read would release the lock. */
  private Path holderFile(String name) {
    return Path.of(turnKey(name) + ".holder");
  }

  @Override
  Optional<String> holder(String name) {
    try {
      return Optional.of(Files.readString(holderFile(name))).filter(text -> !text.isEmpty());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private void release(FileChannel file) {
    try {
      file.close();
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  private static UsherException unusable(Path folder, IOException cause) {
    return new UsherException(
        ErrorCode.STORE_UNAVAILABLE,
        "Cannot use the folder %s (%s). Make it writable, or set USHER_HOME to another folder."
            .formatted(folder, cause),
        cause);
  }
}
