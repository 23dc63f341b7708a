package dev.usher.suite.internal;

import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The files that one failed test leaves.
 *
 * @param report hears of each file, with its kind: {@code trace} or {@code screenshot}
 */
record Evidence(Path folder, Throwable failure, BiConsumer<String, Path> report) {
  /** Writes one file. */
  interface Writer {
    void saveTo(Path file) throws IOException;
  }

  static String fileName(String text) {
    return text.replaceAll("[^\\w.-]", "_").replaceFirst("(?<=^.{80}).+", "");
  }

  void screenshot(String name, Supplier<byte[]> png) {
    keep("screenshot", name, ".png", file -> PrivateFiles.write(file, png.get()));
  }

  /** Trouble here must not hide why the test failed. */
  @SuppressWarnings("SystemOut")
  void keep(String kind, String name, String extension, Writer writer) {
    try {
      Path file = PrivateFiles.folder(folder).resolve(fileName(name) + extension);
      writer.saveTo(file);
      report.accept(kind, file);
      // Not logged: many test class paths have no SLF4J provider, and every runner shows this.
      System.err.println("Usher kept a " + kind + " of the failed test: " + file);
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(new IOException("No " + kind + " could be kept.", e));
    }
  }
}
