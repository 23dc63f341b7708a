package dev.usher.cli.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Files that an option tells a command to write. */
public final class OutputFiles {
  private OutputFiles() {}

  /** Makes the file's folder, and fails now, not after the work, if the file cannot go there. */
  public static void prepare(String option, @Nullable Path file) {
    if (file == null) {
      return;
    }
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "%s needs a file, and %s is a folder.".formatted(option, file));
    }
    if (!PrivateFiles.isPlain(file)) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "%s needs a plain file, and %s is a device or a pipe.".formatted(option, file));
    }
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw cannotWrite(option, folder);
    }
    if (!Files.isWritable(folder)) {
      throw cannotWrite(option, folder);
    }
  }

  private static UsherException cannotWrite(String option, Path folder) {
    return new UsherException(
        ErrorCode.IO_ERROR,
        "%s is not a folder that can be written. Give %s another place.".formatted(folder, option));
  }
}
