package dev.usher.internal;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Holds the one way from Usher's internals to what an API package keeps package-private. A class of
 * that package sets it while it is initialised, and nothing can replace it.
 */
public final class Accessor<T> {
  private final Class<?> owner;
  private final AtomicReference<@Nullable T> value = new AtomicReference<>();

  /** An accessor that the static initialiser of {@code owner} sets. */
  public Accessor(Class<?> owner) {
    this.owner = owner;
  }

  public void set(T access) {
    // Initialising the owner first means that no other caller can get in ahead of it.
    initialiseOwner();
    if (!value.compareAndSet(null, access)) {
      throw new IllegalStateException("Only " + owner.getName() + " sets its accessor.");
    }
  }

  public T get() {
    if (value.get() == null) {
      initialiseOwner();
    }
    return Objects.requireNonNull(value.get());
  }

  private void initialiseOwner() {
    try {
      Class.forName(owner.getName(), true, owner.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
