package dev.usher.handoff.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that the owner's lists show: a surface, or a bot whose desktop may be stopped. */
public interface Listable {
  /**
   * What it is, in names that are no secret.
   *
   * @param name a session's id, or a bot's name
   * @param desktopFolder for a desktop, what tells it from others of its name on this machine
   */
  record Description(
      String name,
      @Nullable String desktopFolder,
      @Nullable String account,
      @Nullable String owner) {}

  /** The tenant that owns it. A client of another tenant is refused. */
  String tenant();

  /** Nothing if it has no more to say than its id. */
  default Optional<Description> describe() {
    return Optional.empty();
  }

  /** The surface, unless it is a desktop that is stopped. This starts nothing. */
  Optional<SurfaceControl> running();

  /** Starts a desktop that is stopped, and returns when it is ready. */
  default void start() {}
}
