package dev.usher.session.internal.driver;

/** A listener, route or script that can be taken away again. */
public interface Registration extends AutoCloseable {
  /** Takes it away without waiting. Closing twice is harmless. */
  @Override
  void close();
}
