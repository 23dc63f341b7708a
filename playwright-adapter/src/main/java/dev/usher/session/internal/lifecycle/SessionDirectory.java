package dev.usher.session.internal.lifecycle;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A manager's sessions as its users find them, live or parked. A session may come back between a
 * look at the live ones and a look at the store, so the live ones are looked at twice.
 */
public final class SessionDirectory {
  private final ManagerScope shared;
  private final @Nullable Parking parking;

  public SessionDirectory(ManagerScope shared, @Nullable Parking parking) {
    this.shared = shared;
    this.parking = parking;
  }

  /** What the session's user is given. */
  public Session handle(ManagedSession session) {
    return parking == null ? session.agent() : parking.handle(session);
  }

  public Session find(String id) {
    return live(id)
        .map(this::handle)
        .or(() -> parked(id))
        .or(() -> live(id).map(this::handle))
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.NOT_FOUND,
                    "No session named " + id + " is open. It may have been closed; open another."));
  }

  private Optional<ManagedSession> live(String id) {
    return shared.registry().find(id).filter(ManagedSession::isOpen);
  }

  private Optional<Session> parked(String id) {
    return Optional.ofNullable(parking).flatMap(store -> store.find(id));
  }

  /** One owner's sessions, or else all: the live ones, and then the parked. */
  public List<Session> list(Optional<String> owner) {
    List<Session> before = liveOf(owner);
    return parking == null
        ? before
        : Stream.of(before, parking.list(owner), liveOf(owner))
            .flatMap(List::stream)
            .distinct()
            .toList();
  }

  private List<Session> liveOf(Optional<String> owner) {
    return shared.registry().all().stream()
        .filter(ManagedSession::isOpen)
        .map(this::handle)
        .filter(session -> owner.isEmpty() || owner.equals(session.owner()))
        .toList();
  }

  /** Keeps a new session from taking the id of a parked one. */
  public void requireUnused(@Nullable String id) {
    if (id != null && parked(id).isPresent()) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "A session named " + id + " is parked. Use it, close it, or choose another id.");
    }
  }

  public void park(String id) {
    if (parking == null) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "This SessionManager does not park. Build it with parkAfter.");
    }
    live(id).ifPresentOrElse(parking::park, () -> find(id));
  }

  /** Closes an owner's sessions, even those that are opening, and returns how many there were. */
  public int closeOwnedBy(String owner) {
    List<ManagedSession> owned = ownedBy(owner);
    endAll(owned, ManagedSession::close);
    List<Session> parked = parking == null ? List.of() : list(Optional.of(owner));
    parked.forEach(Session::close);
    return (int)
        Stream.concat(owned.stream().map(ManagedSession::id), parked.stream().map(Session::id))
            .distinct()
            .count();
  }

  public List<ManagedSession> ownedBy(String owner) {
    return shared.registry().all().stream()
        .filter(session -> owner.equals(session.options().owner()))
        .toList();
  }

  /** Parks those that can be parked, and closes the others. */
  public void parkOrClose(List<ManagedSession> sessions) {
    endAll(
        sessions,
        session -> {
          if (parking != null && session.isOpen()) {
            parking.tryToPark(session);
          }
          session.close();
        });
  }

  /** Side by side, and every one of them, even if one cannot save its trace. */
  private void endAll(List<ManagedSession> sessions, Consumer<ManagedSession> end) {
    CompletableFuture<?>[] closing =
        sessions.stream()
            .map(
                session ->
                    CompletableFuture.runAsync(() -> end.accept(session), shared.workers())
                        .thenCompose(closed -> session.ended()))
            .toArray(CompletableFuture<?>[]::new);
    try {
      CompletableFuture.allOf(closing).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UsherException cause ? cause : e;
    }
  }
}
