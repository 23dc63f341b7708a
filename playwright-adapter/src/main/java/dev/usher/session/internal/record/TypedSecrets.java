package dev.usher.session.internal.record;

import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import dev.usher.session.internal.protocol.AgentCalls;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Learns what the agent types into password, code and card fields, and keeps all that the session
 * knows out of the driver's errors.
 */
public final class TypedSecrets extends AgentCalls {
  private static final Duration FIELD_DEADLINE = Duration.ofSeconds(30);

  private final Redactor redactor;
  private final Runnable beforeEachCall;
  private final Runnable beforeActing;
  private final Consumer<CompletableFuture<Boolean>> onTyping;

  /**
   * @param onTyping is told, ahead of the answer, whether a field is a secret one
   */
  public TypedSecrets(
      Redactor redactor,
      Runnable beforeEachCall,
      Runnable beforeActing,
      Consumer<CompletableFuture<Boolean>> onTyping) {
    this.beforeEachCall = beforeEachCall;
    this.beforeActing = beforeActing;
    this.redactor = redactor;
    this.onTyping = onTyping;
  }

  @Override
  public String redact(String text) {
    return redactor.text(text);
  }

  @Override
  protected void beforeEachCall() {
    beforeEachCall.run();
  }

  @Override
  protected void beforeActing() {
    beforeActing.run();
  }

  @Override
  protected void beforeTyping(String text, TypedField field) {
    for (String attribute : List.of("type", "autocomplete")) {
      onTyping.accept(
          field
              .attribute(attribute, FIELD_DEADLINE)
              .thenApply(
                  value -> {
                    boolean secret = SecretNames.isSecretField(Map.of(attribute, value));
                    if (secret) {
                      redactor.add(Secret.of(text));
                    }
                    return secret;
                  }));
    }
  }
}
