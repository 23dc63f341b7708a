package dev.usher.tools.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Where downloads go. A site chooses a file's name, so the name is made harmless, and no file is
 * ever replaced. A file appears under its name only when it is whole.
 *
 * @param maxBytes the most that one file may hold
 */
public record DownloadFolder(Path path, long maxBytes) {
  private static final Pattern UNSAFE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}/\\\\:*?\"<>|$`]");
  private static final Pattern WINDOWS_DEVICE =
      Pattern.compile("(?i)(?:con|prn|aux|nul|com\\d|lpt\\d)(?:\\..*)?");
  private static final Pattern EXTENSION = Pattern.compile("(?:\\.tar)?\\.\\w{1,10}$");
  private static final int LONGEST_STEM_BYTES = 150;

  /** Writes a file's bytes. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Saves a new file, and returns it.
   *
   * @throws UsherException {@code not_allowed} past the size limit, or {@code io_error}
   */
  public Path save(String suggestedName, Content content) {
    Path draft = path.resolve(".usher-" + UUID.randomUUID() + ".part");
    try {
      PrivateFiles.folder(path);
      try {
        try (OutputStream out = new Limited(Files.newOutputStream(PrivateFiles.touch(draft)))) {
          content.writeTo(out);
        }
        return publish(draft, safeName(suggestedName));
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new UsherException(
          ErrorCode.IO_ERROR,
          "It could not be saved in %s (%s). Tell the user.".formatted(path, e),
          e);
    }
  }

  void checkSize(long bytes) {
    if (bytes > maxBytes) {
      throw new UsherException(
          ErrorCode.NOT_ALLOWED,
          "It is larger than the host's limit of %d bytes, so it was not saved."
              .formatted(maxBytes));
    }
  }

  /** A plain name in no folder, which is not hidden, not an option and not a device. */
  static String safeName(String suggested) {
    String name = UNSAFE.matcher(suggested).replaceAll("_").replaceAll("^[-.~_\\s]+|[.\\s]+$", "");
    String stem = stem(name);
    String extension = name.substring(stem.length());
    while (stem.getBytes(UTF_8).length > LONGEST_STEM_BYTES) {
      stem =
          stem.substring(
              0, stem.offsetByCodePoints(Math.min(stem.length(), LONGEST_STEM_BYTES), -1));
    }
    String safe = (stem.isEmpty() ? "download" : stem) + extension;
    return WINDOWS_DEVICE.matcher(safe).matches() ? "file-" + safe : safe;
  }

  private static String stem(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }

  private Path publish(Path draft, String name) throws IOException {
    String stem = stem(name);
    for (int copy = 1; ; copy++) {
      Path file = resolve(copy == 1 ? name : stem + "-" + copy + name.substring(stem.length()));
      try {
        // Claiming the name is atomic, where a move that must not replace is not.
        Files.createFile(file);
      } catch (FileAlreadyExistsException taken) {
        continue;
      }
      PrivateFiles.replace(file, draft);
      return file;
    }
  }

  private Path resolve(String name) {
    try {
      return path.resolve(name);
    } catch (InvalidPathException inAnAsciiLocale) {
      return path.resolve(name.replaceAll("\\P{ASCII}", "_"));
    }
  }

  private final class Limited extends FilterOutputStream {
    private long written;

    Limited(OutputStream out) {
      super(out);
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      written += length;
      checkSize(written);
      out.write(bytes, offset, length);
    }
  }
}
