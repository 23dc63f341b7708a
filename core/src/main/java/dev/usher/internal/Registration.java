package dev.usher.internal;

/** A listener, route or script that can be taken away again. */
public interface Registration extends AutoCloseable {
  /** Takes it away. Closing twice is harmless. */
  @Override
  void close();
}
