package dev.usher.bench.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The pages, scripts and adapters that the cases use. */
public final class BenchResources {
  private BenchResources() {}

  public static String text(String name) {
    try (InputStream in =
        Objects.requireNonNull(BenchResources.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
