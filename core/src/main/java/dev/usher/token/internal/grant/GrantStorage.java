package dev.usher.token.internal.grant;

import dev.usher.store.internal.Transaction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where the one true copy of a login is: in the store, or in memory if one session owns it. */
public interface GrantStorage {
  @Nullable Grant load();

  /**
   * Saves a new grant, whatever is there, if the caller still has the account's lock. One that has
   * lost it replaces only what it found, and never a later holder's work.
   *
   * @param old what the caller found there
   */
  void put(@Nullable Grant old, Grant next, Predicate<Transaction> hasLock);

  /** Replaces or removes a grant, unless another has taken its place. */
  void swap(Grant old, @Nullable Grant next);

  /** A per-session login's storage. */
  final class Private implements GrantStorage {
    private @Nullable Grant grant;

    @Override
    public synchronized @Nullable Grant load() {
      return grant;
    }

    @Override
    public synchronized void put(@Nullable Grant old, Grant next, Predicate<Transaction> hasLock) {
      grant = next;
    }

    @Override
    public synchronized void swap(Grant old, @Nullable Grant next) {
      if (old.isSameAs(grant)) {
        grant = next;
      }
    }
  }

  /**
   * A row of the store. A change that the database could not take is kept, and made before the next
   * read: otherwise an outage would bring a spent refresh token back to life.
   */
  final class Stored implements GrantStorage {
    private record Change(@Nullable Grant old, @Nullable Grant next) {}

    private final LoginTable table;
    private final LoginKey owner;
    private @Nullable Change unsaved;

    public Stored(LoginTable table, LoginKey owner) {
      this.table = table;
      this.owner = owner;
    }

    @Override
    public synchronized @Nullable Grant load() {
      catchUp();
      return table.load(owner);
    }

    @Override
    public synchronized void put(@Nullable Grant old, Grant next, Predicate<Transaction> hasLock) {
      unsaved = new Change(old, next);
      table.put(owner, old, next, hasLock);
      unsaved = null;
    }

    @Override
    public synchronized void swap(Grant old, @Nullable Grant next) {
      if (unsaved != null && old.isSameAs(unsaved.next())) {
        unsaved = new Change(unsaved.old(), next);
      } else {
        catchUp();
        unsaved = new Change(old, next);
      }
      catchUp();
    }

    private void catchUp() {
      if (unsaved != null) {
        table.put(owner, unsaved.old(), unsaved.next(), tx -> false);
        unsaved = null;
      }
    }
  }
}
