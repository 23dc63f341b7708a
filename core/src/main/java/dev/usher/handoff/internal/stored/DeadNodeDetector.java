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

  /**
   * A pool that has lost its database waits up to 5 s between tries, so its process comes back
   * late.
   */
  private static final int SWEEPS_AFTER_OUTAGE = 20;

  private Map<String, Integer> sightings = Map.of();
  private int grace;

  /** Takes the ids that are silent in this sweep, and returns those silent for long enough. */
  List<String> confirm(List<String> silent) {
    if (grace > 0) {
      grace--;
      return List.of();
    }
    Map<String, Integer> next = new HashMap<>();
    silent.forEach(id -> next.put(id, sightings.getOrDefault(id, 0) + 1));
    sightings = next;
    return silent.stream().filter(id -> next.getOrDefault(id, 0) >= SWEEPS).toList();
  }

  /** The store could not be read, so no one else could write to it either. */
  void acquit() {
    sightings = Map.of();
    grace = SWEEPS_AFTER_OUTAGE;
  }
}
