package dev.usher.handoff.internal.roster;

import dev.usher.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * What a node is asked to do with one entry of its roster.
 *
 * @param handoff the handoff that the sender saw open, so that no later one is ended in its place
 * @param linkDigest for a new link, whose token stays with the sender
 */
public record NodeRequest(
    Action action, String key, @Nullable String handoff, @Nullable String linkDigest) {

  /** What to do. */
  public enum Action {
    THUMBNAIL,
    /** A link for the owner, who has given a passcode already. */
    WATCH,
    /** As {@link #WATCH}, and the first to open it takes over. */
    TAKE_OVER,
    /** As {@link #TAKE_OVER}, for a desktop's watcher, who must still give any passcode. */
    ANSWER,
    DECLINE,
    HAND_BACK,
    CLOSE,
    START
  }

  /**
   * The node's reply.
   *
   * @param value a JPEG in Base64, the public URL of the node's gateway, or a failure's message
   * @param clustered whether other gateways can pass that gateway a link's socket
   */
  public record Reply(@Nullable ErrorCode failure, String value, boolean clustered) {
    public static final Reply EMPTY = new Reply(null, "", false);
  }
}
