package dev.usher.session.internal.protocol;

import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sees each call that the agent makes, on the agent's thread and before the call is sent. */
public abstract class AgentCalls implements CallObserver {
  /** The calls that leave the page as the user that it is. Any other may not. */
  private static final Pattern ONLY_LOOKS =
      Pattern.compile(
          "title|content|inner(Text|HTML)|textContent|getAttribute|inputValue|is[A-Z].*|query.*"
              + "|waitFor(Selector|Timeout|EventInfo|ElementState)|__waitInfo__|expect|ariaSnapshot"
              + "|screenshot|pdf|boundingBox|cookies|storageState|consoleMessages|pageErrors"
              + "|requests|response|body|sizes|raw.*Headers|tracing.*|updateSubscription|reload"
              + "|setViewportSize|bringToFront|newPage|dispose|close");

  /** The field that the agent is about to type into. */
  public interface TypedField {
    /** The question goes out ahead of the agent's call, so it is answered before the text lands. */
    CompletableFuture<String> attribute(String name, Duration timeout);
  }

  /** Runs before the fence is checked, so it may lower the fence. To refuse the call, throw. */
  protected abstract void beforeEachCall();

  /** Runs before a call that could change the page, such as a click, a script or a navigation. */
  protected abstract void beforeActing();

  protected abstract void beforeTyping(String text, TypedField field);

  @Override
  public final void onCall(RemoteObject target, String method, JsonObject params) {
    beforeEachCall();
    if (!ONLY_LOOKS.matcher(method).matches()) {
      beforeActing();
    }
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
