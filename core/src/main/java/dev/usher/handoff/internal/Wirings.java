package dev.usher.handoff.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Wiring;

/** Hides a module's internals in a {@link Wiring}, and takes them out again. */
public final class Wirings {
  private Wirings() {}

  public static Wiring hide(Object internals) {
    return new Hidden(internals);
  }

  public static <T> T reveal(Wiring wiring, Class<T> type) {
    if (wiring instanceof Hidden hidden && type.isInstance(hidden.internals)) {
      return type.cast(hidden.internals);
    }
    throw new UsherException(
        ErrorCode.INVALID_ARGUMENT,
        "Only Usher's own sessions and gateways can take part in a handoff.");
  }

  private static final class Hidden implements Wiring {
    private final Object internals;

    Hidden(Object internals) {
      this.internals = internals;
    }
  }
}
