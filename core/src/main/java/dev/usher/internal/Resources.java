package dev.usher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the scripts, pages and SQL that are packaged beside a class. */
public final class Resources {
  private Resources() {}

  public static String text(Class<?> owner, String name) {
    return new String(bytes(owner, name), UTF_8);
  }

  /** A {@code *.page.js} file as an expression, which is without its final semicolon. */
  public static String function(Class<?> owner, String name) {
    return text(owner, name).replaceFirst(";\\s*$", "");
  }

  public static byte[] bytes(Class<?> owner, String name) {
    try (InputStream in = owner.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(name + " is not packaged beside " + owner.getName());
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
