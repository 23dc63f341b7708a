package dev.usher.handoff;

import dev.usher.secret.Secret;
import java.time.Instant;

/** A link that shows a session without fencing its agent. Only Usher implements it. */
public interface WatchLink extends AutoCloseable {
  /** The link, for the host to pass on. No notifier sends it. */
  Secret link();

  /** When it stops working. */
  Instant expiresAt();

  /** Ends the link and disconnects its viewers. If one has taken over, the agent stays fenced. */
  @Override
  void close();
}
