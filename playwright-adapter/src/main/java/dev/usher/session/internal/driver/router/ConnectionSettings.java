package dev.usher.session.internal.driver.router;

import java.time.Duration;
import java.util.Map;

/**
 * The limits of one driver.
 *
 * @param queueLimit the most heap, in bytes, that one session's unread events may take
 * @param messageLimit the most heap, in bytes, that one message from the driver may take
 * @param silence how long a local browser or the driver may leave a heartbeat unanswered
 * @param clientEnvironment what Playwright's client reads ahead of the real environment
 */
public record ConnectionSettings(
    long queueLimit, long messageLimit, Duration silence, Map<String, String> clientEnvironment) {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  public static final ConnectionSettings STANDARD =
      new ConnectionSettings(
          Math.min(HEAP / 8, 256L << 20),
          Math.min(HEAP / 8, 512L << 20),
          Duration.ofSeconds(30),
          Map.of());
}
