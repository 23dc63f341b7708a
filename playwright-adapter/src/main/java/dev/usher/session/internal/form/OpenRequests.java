package dev.usher.session.internal.form;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The requests under way whose answers may change a page. Thread-safe.
 *
 * @param <R> what tells one request from another
 */
final class OpenRequests<R> {
  /** How long a request of each kind counts. A script's own that lasts longer is a long poll. */
  private static final Map<String, Duration> PATIENCE =
      Map.of(
          "document", Duration.ofSeconds(30),
          "script", Duration.ofSeconds(30),
          "stylesheet", Duration.ofSeconds(5),
          "fetch", Duration.ofSeconds(2),
          "xhr", Duration.ofSeconds(2));

  private static final Duration AFTER_REFUSAL = Duration.ofMillis(1200);

  private final Map<R, Long> deadlines = new ConcurrentHashMap<>();

  void began(R request, String resourceType) {
    Duration patience = PATIENCE.get(resourceType);
    if (patience != null) {
      deadlines.put(request, System.nanoTime() + patience.toNanos());
    }
  }

  void ended(R request) {
    deadlines.remove(request);
  }

  /** A page that was told 401 may take a moment more to turn to its login form. */
  void answered(R request, int status) {
    if (status == 401) {
      deadlines.replace(request, System.nanoTime() + AFTER_REFUSAL.toNanos());
    } else {
      ended(request);
    }
  }

  boolean any() {
    deadlines.values().removeIf(deadline -> System.nanoTime() - deadline > 0);
    return !deadlines.isEmpty();
  }
}
