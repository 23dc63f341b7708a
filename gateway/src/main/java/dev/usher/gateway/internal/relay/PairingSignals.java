package dev.usher.gateway.internal.relay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Wakes this process's sockets and long polls when a pairing changes. */
final class PairingSignals {
  private final Map<String, List<Runnable>> listeners = new HashMap<>();

  /** The listener must not block. */
  synchronized void add(String pairing, Runnable listener) {
    listeners.computeIfAbsent(pairing, unused -> new ArrayList<>()).add(listener);
  }

  synchronized void remove(String pairing, Runnable listener) {
    List<Runnable> present = listeners.get(pairing);
    if (present != null && present.remove(listener) && present.isEmpty()) {
      listeners.remove(pairing);
    }
  }

  /** The pairings that something listens for. */
  synchronized Set<String> pairings() {
    return Set.copyOf(listeners.keySet());
  }

  void ring(String pairing) {
    List<Runnable> present;
    synchronized (this) {
      present = List.copyOf(listeners.getOrDefault(pairing, List.of()));
    }
    present.forEach(Runnable::run);
  }
}
