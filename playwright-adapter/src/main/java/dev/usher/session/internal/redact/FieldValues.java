package dev.usher.session.internal.redact;

import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import java.util.HashSet;
import java.util.Set;

/**
 * What the fields in a trace's DOM snapshots held. A call does not say what kind of field it typed
 * in, so typed text is kept only if a snapshot shows it in an ordinary one.
 */
final class FieldValues {
  private final Redactor redactor;
  private final Set<String> ordinary = new HashSet<>();
  private final Set<String> secret = new HashSet<>();

  FieldValues(Redactor redactor) {
    this.redactor = redactor;
  }

  void saw(String value, boolean inSecretField) {
    if (value.isEmpty()) {
      return;
    }
    (inSecretField ? secret : ordinary).add(collapsed(value));
    if (inSecretField) {
      redactor.add(Secret.of(value));
    }
  }

  /** Whether a secret field held exactly this, as one does before "show password" is pressed. */
  boolean isSecret(String value) {
    return secret.contains(collapsed(value));
  }

  boolean isOrdinary(String value) {
    return ordinary.contains(collapsed(value)) && !isSecret(value) && !redactor.isKnown(value);
  }

  /** Text that was typed into a field or read from one, as the trace may show it. */
  String shown(String value) {
    return value.isEmpty() || isOrdinary(value) ? redactor.known(value) : Redactor.MASK;
  }

  private static String collapsed(String value) {
    return value.strip().replaceAll("\\s+", " ");
  }
}
