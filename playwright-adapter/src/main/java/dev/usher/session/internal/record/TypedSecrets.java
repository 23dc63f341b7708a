package dev.usher.session.internal.record;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.secret.internal.SecretNames;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Learns what the agent types into password, code and card fields, and keeps all that the session
 * knows out of the driver's errors.
 */
public final class TypedSecrets implements CallObserver {
  private static final Duration FIELD_DEADLINE = Duration.ofSeconds(30);

  private final Redactor redactor;
  private final Runnable beforeEachCall;
  private final Consumer<CompletableFuture<Boolean>> onTyping;

  /**
   * @param onTyping is told, ahead of the answer, whether a field is a secret one
   */
  public TypedSecrets(
      Redactor redactor, Runnable beforeEachCall, Consumer<CompletableFuture<Boolean>> onTyping) {
    this.beforeEachCall = beforeEachCall;
    this.redactor = redactor;
    this.onTyping = onTyping;
  }

  @Override
  public String redact(String text) {
    return redactor.text(text);
  }

  @Override
  public void onCall(RemoteObject target, String method, JsonObject params) {
    beforeEachCall.run();
    switch (method) {
      case "fill" -> learn(Json.text(params, "value"), target, params.get("selector"));
      case "type" -> learn(Json.text(params, "text"), target, params.get("selector"));
      case "keyboardType", "keyboardInsertText" ->
          learn(Json.text(params, "text"), target.ref("mainFrame"), new JsonPrimitive(":focus"));
      default -> {}
    }
  }

  /** The question goes out ahead of the agent's call, so it is answered before the text lands. */
  private void learn(String text, RemoteObject target, @Nullable JsonElement selector) {
    for (String attribute : List.of("type", "autocomplete")) {
      JsonObject question = Json.object("name", attribute, "selector", selector);
      onTyping.accept(
          target
              .call("getAttribute", question, FIELD_DEADLINE)
              .thenApply(
                  answer -> {
                    String value = Json.text(answer.json(), "value");
                    boolean secret = SecretNames.isSecretField(Map.of(attribute, value));
                    if (secret) {
                      redactor.add(Secret.of(text));
                    }
                    return secret;
                  }));
    }
  }
}
