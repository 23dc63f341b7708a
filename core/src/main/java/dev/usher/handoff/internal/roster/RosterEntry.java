package dev.usher.handoff.internal.roster;

import dev.usher.handoff.SessionSummary.State;
import org.jspecify.annotations.Nullable;

/**
 * One session or desktop, as its node last described it. It is stored as JSON, so its names are
 * part of the store's format. Times are milliseconds since 1970.
 *
 * @param key the same from every node that lists one desktop, and never reused for a session
 * @param id a session's id, or a bot's name
 * @param worker the process, as {@code PID@HOST}
 * @param run the key of a running desktop's shared lease
 * @param handoff the id of the handoff that this node has open; then also its brief and expiry
 */
public record RosterEntry(
    String key,
    String id,
    boolean desktop,
    State state,
    String node,
    String worker,
    long since,
    @Nullable String run,
    @Nullable String account,
    @Nullable String owner,
    @Nullable String site,
    @Nullable String handoff,
    @Nullable String brief,
    @Nullable Long expiresAt) {}
