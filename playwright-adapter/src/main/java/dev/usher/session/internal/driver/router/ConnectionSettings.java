package dev.usher.session.internal.driver.router;

import java.util.Map;

/**
 * What tests vary.
 *
 * @param queueLimit how many bytes of unread events a session may have
 * @param clientEnvironment what Playwright's client reads ahead of the real environment
 */
public record ConnectionSettings(long queueLimit, Map<String, String> clientEnvironment) {
  public static final ConnectionSettings STANDARD = new ConnectionSettings(32L << 20, Map.of());
}
