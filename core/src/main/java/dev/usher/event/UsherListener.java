package dev.usher.event;

/**
 * Hears of logins, refreshes, sessions, handoffs and leases. It is called on the thread that did
 * the work, from several at once, so it must be quick and must not call back into Usher. What it
 * throws is logged and changes nothing.
 */
@FunctionalInterface
public interface UsherListener {
  /** Receives one event. Later releases may add kinds, so ignore those that you do not know. */
  void on(UsherEvent event);
}
