package dev.usher.handoff.internal.stored;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides when a silent process is dead. After a database outage or a laptop's sleep every
 * heartbeat is old, so age alone would condemn the living: a row must also stay silent through
 * several sweeps in a row, in which its owner could have written.
 */
final class DeadNodeDetector {
  private static final int SWEEPS = 10;

  private Map<String, Integer> sightings = Map.of();

  /** Takes the ids that are silent in this sweep, and returns those silent for long enough. */
  List<String> confirm(List<String> silent) {
    Map<String, Integer> next = new HashMap<>();
    silent.forEach(id -> next.put(id, sightings.getOrDefault(id, 0) + 1));
    sightings = next;
    return silent.stream().filter(id -> next.getOrDefault(id, 0) >= SWEEPS).toList();
  }

  void acquit() {
    sightings = Map.of();
  }
}
