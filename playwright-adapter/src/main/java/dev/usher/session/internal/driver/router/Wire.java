package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;

/** The way to a driver: the local process, or a Playwright server reached through it. */
public interface Wire {
  /** Queues a message without blocking. Messages arrive in the order they were sent. */
  void send(JsonObject message);
}
