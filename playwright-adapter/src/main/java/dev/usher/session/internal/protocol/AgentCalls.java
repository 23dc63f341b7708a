package dev.usher.session.internal.protocol;

import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sees each call that the agent makes, on the agent's thread and before the call is sent. */
public abstract class AgentCalls implements CallObserver {
  /** The field that the agent is about to type into. */
  public interface TypedField {
    /** The question goes out ahead of the agent's call, so it is answered before the text lands. */
    CompletableFuture<String> attribute(String name, Duration timeout);
  }

  /** Runs before the fence is checked, so it may lower the fence. To refuse the call, throw. */
  protected abstract void beforeEachCall();

  protected abstract void beforeTyping(String text, TypedField field);

  @Override
  public final void onCall(RemoteObject target, String method, JsonObject params) {
    beforeEachCall();
    switch (method) {
      case "fill" ->
          beforeTyping(Json.text(params, "value"), field(target, params.get("selector")));
      case "type" -> beforeTyping(Json.text(params, "text"), field(target, params.get("selector")));
      case "keyboardType", "keyboardInsertText" ->
          beforeTyping(Json.text(params, "text"), field(target.ref("mainFrame"), ":focus"));
      default -> {}
    }
  }

  private static TypedField field(RemoteObject target, @Nullable Object selector) {
    return (name, timeout) ->
        target
            .call("getAttribute", Json.object("name", name, "selector", selector), timeout)
            .thenApply(answer -> Json.text(answer.json(), "value"));
  }
}
