package dev.usher.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads zip files, such as traces. */
public final class Archives {
  private Archives() {}

  /** The name and content of every file in it, one character for each byte, to be searched. */
  public static String unzipped(Path file) throws IOException {
    StringBuilder all = new StringBuilder();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : zip.stream().toList()) {
        all.append(entry.getName()).append('\n');
        all.append(new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1));
      }
    }
    return all.toString();
  }
}
