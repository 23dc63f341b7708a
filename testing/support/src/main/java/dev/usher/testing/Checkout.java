package dev.usher.testing;

import java.nio.file.Path;

/** The source tree that the tests run in. */
public final class Checkout {
  private Checkout() {}

  /** A file or folder, by its path from the root of the tree. */
  public static Path path(String relative) {
    return Path.of(System.getProperty("usher.checkout", "..")).resolve(relative).toAbsolutePath();
  }
}
