package dev.usher.store.internal;

/** A held lock. Any thread may close it, more than once; its process's death releases it too. */
public interface StoreLock extends AutoCloseable {
  @Override
  void close();
}
