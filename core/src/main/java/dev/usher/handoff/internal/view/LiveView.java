package dev.usher.handoff.internal.view;

/** A surface being shown. No method blocks, and calls take effect in the order they were made. */
public interface LiveView extends AutoCloseable {
  /**
   * Queues the input of the person who holds the lease. A pointer move replaces a move at the tail
   * of the queue. Input is dropped unless the surface is fenced.
   */
  void send(Input input);

  /** The holder has gone or changed: lets go of the keys and buttons they held. */
  void releaseHeld();

  /** Stops showing. Input that is already queued still lands while the fence is up. */
  @Override
  void close();
}
