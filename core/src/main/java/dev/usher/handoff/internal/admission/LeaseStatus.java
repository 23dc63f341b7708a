package dev.usher.handoff.internal.admission;

import dev.usher.secret.Secret;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The lease as one viewer sees it.
 *
 * @param instructions the brief, or empty if no one was asked
 * @param keepsLogin the notice that their login will be kept, or empty if it will not
 * @param mayControl whether the viewer's link allows Take over
 * @param timeLeft until the link expires; for the holder, until they count as gone
 * @param idleTimeout what the holder's time starts again from with each input
 * @param ticket for the holder alone: lets them reconnect, even once the link has expired
 */
public record LeaseStatus(
    Control control,
    String instructions,
    String keepsLogin,
    boolean mayControl,
    Duration timeLeft,
    Duration idleTimeout,
    @Nullable Secret ticket) {

  /** Who is in control. */
  public enum Control {
    AGENT,
    WAITING,
    YOU,
    OTHER,
    INTERRUPTED
  }
}
