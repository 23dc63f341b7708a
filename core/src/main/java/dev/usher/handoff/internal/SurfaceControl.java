package dev.usher.handoff.internal;

import dev.usher.Registration;
import dev.usher.handoff.internal.stored.SharedLease;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a surface hides in its {@code wiring()}. The lease decides who is in control; the surface
 * enforces it. Any thread may call; no method waits for the agent's thread, and each returns within
 * a bounded time.
 */
public interface SurfaceControl extends Listable {
  @Override
  default Optional<SurfaceControl> running() {
    return Optional.of(this);
  }

  /** The key of its {@link SharedLease}, if other processes use the surface too. */
  default Optional<String> sharedKey() {
    return Optional.empty();
  }

  /**
   * Shuts the agent out, and returns once its calls in flight are aborted and its held keys
   * released. Idle clean-up waits while the fence is up.
   *
   * @throws dev.usher.UsherException with the fence down again: {@code session_closed}, or {@code
   *     conflict} if it is up already or something would record or stall the person
   */
  void fence();

  /** Drops queued input, restores the viewport and lets the agent back in. It does not throw. */
  void unfence();

  /**
   * Starts showing the surface, fenced or not, beginning with how things stand now. One view is
   * open at a time. The sink does not block.
   */
  LiveView show(Consumer<ViewUpdate> sink);

  /** The origin of the tab in front, if it has one. */
  Optional<Origin> site();

  /** Whether the tab that was in front when the fence went up is still open. */
  boolean stagedPageOpen();

  /**
   * Whether the adapter's logged-in check passes; empty if there is no check or it cannot be run.
   * Called after the person's last input, with the fence still up.
   */
  Optional<Boolean> loggedIn();

  /** Ends the surface without lifting the fence. Closing twice is harmless. */
  void close();

  /**
   * Runs an action once when the surface ends for any reason, or at once if it has. The action does
   * not block.
   */
  Registration onClose(Runnable action);
}
