package dev.usher.secret.internal;

import dev.usher.UsherException;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies an exception chain with its messages redacted, since a message cannot be changed. */
final class CleanCopy {
  private final UnaryOperator<String> redact;
  private final Set<Throwable> path = Collections.newSetFromMap(new IdentityHashMap<>());

  CleanCopy(UnaryOperator<String> redact) {
    this.redact = redact;
  }

  /** The same object if it and all that it refers to are clean. */
  Throwable of(Throwable failure) {
    path.add(failure);
    Throwable cause = failure.getCause();
    // A link back into the chain is dropped: it would lead to the original.
    Throwable cleanCause = cause == null || path.contains(cause) ? null : of(cause);
    List<Throwable> suppressed = Arrays.asList(failure.getSuppressed());
    List<Throwable> cleanSuppressed =
        suppressed.stream().filter(other -> !path.contains(other)).map(this::of).toList();
    path.remove(failure);

    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    String cleanMessage = redact.apply(message);
    if (cleanMessage.equals(message)
        && Objects.equals(cause, cleanCause)
        && suppressed.equals(cleanSuppressed)) {
      return failure;
    }
    Throwable copy = rebuild(failure, cleanMessage, cleanCause);
    copy.setStackTrace(failure.getStackTrace());
    cleanSuppressed.forEach(copy::addSuppressed);
    return copy;
  }

  /** Keeps the class, or else the nearest superclass, so that {@code catch} clauses still work. */
  private static Throwable rebuild(Throwable original, String message, @Nullable Throwable cause) {
    if (original instanceof UsherException usher) {
      return new UsherException(usher.code(), message, cause);
    }
    String text = message;
    for (Class<?> type = original.getClass(); ; type = type.getSuperclass()) {
      Throwable copy = construct(type, text, cause);
      if (copy != null) {
        return copy;
      }
      text = original.getClass().getName() + ": " + message;
    }
  }

  private static @Nullable Throwable construct(
      Class<?> type, String message, @Nullable Throwable cause) {
    try {
      return (Throwable)
          type.getConstructor(String.class, Throwable.class).newInstance(message, cause);
    } catch (ReflectiveOperationException noSuchConstructor) {
      try {
        return ((Throwable) type.getConstructor(String.class).newInstance(message))
            .initCause(cause);
      } catch (ReflectiveOperationException | IllegalStateException norThisOne) {
        return null;
      }
    }
  }
}
