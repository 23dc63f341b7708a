package dev.usher.session.internal.record;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The newest entries, oldest first. Thread-safe. */
final class BoundedLog<T> {
  private final Map<Object, T> entries = new LinkedHashMap<>();
  private final int capacity;

  BoundedLog(int capacity) {
    this.capacity = capacity;
  }

  synchronized void add(Object key, T entry) {
    entries.put(key, entry);
    if (entries.size() > capacity) {
      entries.remove(entries.keySet().iterator().next());
    }
  }

  /** Changes an entry in its place, unless it has been pushed out. */
  synchronized void amend(Object key, UnaryOperator<T> change) {
    entries.computeIfPresent(key, (same, entry) -> change.apply(entry));
  }

  synchronized List<T> entries() {
    return List.copyOf(entries.values());
  }
}
