package dev.usher.session.internal;

import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The side of a {@link SessionManager} that Usher's other modules use. */
public abstract class ManagerAccess {
  private static volatile @Nullable Function<SessionManager, ManagerAccess> accessor;

  public static ManagerAccess of(SessionManager sessions) {
    return Objects.requireNonNull(accessor).apply(sessions);
  }

  /** Called once, as {@link SessionManager} is initialised. */
  public static void access(Function<SessionManager, ManagerAccess> function) {
    accessor = function;
  }

  /** Opens a session on a running browser. Options that need a new context have no effect. */
  public abstract Session attach(Attachment attachment, SessionOptions options);
}
