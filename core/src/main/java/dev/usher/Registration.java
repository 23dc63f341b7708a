package dev.usher;

/** A listener, or anything else that was added, and that can be taken away again. */
public interface Registration extends AutoCloseable {
  /** Takes it away. Closing twice is harmless. */
  @Override
  void close();
}
