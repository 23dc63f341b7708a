package dev.usher.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** This package's resource files. */
final class BenchResources {
  private BenchResources() {}

  static String text(String name) {
    try (InputStream in =
        Objects.requireNonNull(BenchResources.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
