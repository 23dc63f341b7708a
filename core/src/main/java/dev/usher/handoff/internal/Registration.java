package dev.usher.handoff.internal;

/** Undoes a subscription. Closing twice is harmless. */
public interface Registration extends AutoCloseable {
  @Override
  void close();
}
