package dev.usher.session.internal.lifecycle;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A manager's sessions by id, oldest first. One that is still opening holds its id and its place.
 */
public final class SessionRegistry {
  private final Map<String, ManagedSession> sessions = new LinkedHashMap<>();
  private final Set<ManagedSession> ahead = new LinkedHashSet<>();
  private final int limit;
  private boolean closed;

  public SessionRegistry(int limit) {
    this.limit = limit;
  }

  /** Adds one that is opened ahead. It takes no place under the limit until it is added as well. */
  synchronized void addAhead(ManagedSession session) {
    refuseIfClosed();
    ahead.add(session);
  }

  private void refuseIfClosed() {
    if (closed) {
      throw new UsherException(
          ErrorCode.SESSION_CLOSED, "This SessionManager is closed. Build another one.");
    }
  }

  public synchronized void add(ManagedSession session) {
    refuseIfClosed();
    sessions.values().removeIf(ManagedSession::isClosed);
    if (sessions.containsKey(session.id())) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "A session named " + session.id() + " is open. Close it, or choose another id.");
    }
    if (sessions.size() >= limit) {
      throw new UsherException(
          ErrorCode.LIMIT_REACHED,
          "The limit of %d sessions is reached. Close one, or raise the manager's maxSessions."
              .formatted(limit));
    }
    sessions.put(session.id(), session);
    ahead.remove(session);
  }

  synchronized void remove(ManagedSession session) {
    sessions.remove(session.id(), session);
    ahead.remove(session);
  }

  public synchronized Optional<ManagedSession> find(String id) {
    return Optional.ofNullable(sessions.get(id));
  }

  public synchronized List<ManagedSession> all() {
    return Stream.concat(sessions.values().stream(), ahead.stream()).toList();
  }

  /** Admits no more sessions, and returns those that it has. */
  public synchronized List<ManagedSession> close() {
    closed = true;
    return all();
  }
}
